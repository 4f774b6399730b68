// The games of docs/ownership.md, which have no code on the server, run as that page says.

import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join as joinPath } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { resumeFrames, useBrowser, withholdFrames } from "../support/browser.js";
import { CHECKOUT, eventually, program, sameworld, serving, temporaryFolder } from "../support/programs.js";

const env = { ...process.env, SAMEWORLD_HOST_SECRET: "s".repeat(32) };
const openWindow = useBrowser();

function savePage() {
  const folder = temporaryFolder();
  const page = readFileSync(joinPath(CHECKOUT, "docs/ownership.md"), "utf8");
  for (const [, name, code] of page.matchAll(/`([\w/.]+)`:\n\n```\w+\n(.*?)```/gs)) {
    mkdirSync(dirname(joinPath(folder, name)), { recursive: true });
    writeFileSync(joinPath(folder, name), code);
  }
  mkdirSync(joinPath(folder, "node_modules"));
  symlinkSync(joinPath(CHECKOUT, "web"), joinPath(folder, "node_modules/sameworld"));
  return folder;
}

async function serve(args, options) {
  const server = await serving(sameworld(["serve", "--port", "0", ...args], options));
  onTestFinished(server.stop);
  return server;
}

test("a tab that gets no frames loses the role but stays, and its successor runs its timer", async () => {
  const server = await serve(["--schema", "orchard.json", "--pages", "public"], { cwd: savePage() });
  const window = await openWindow(server.address);
  const [ann, bob] = [await window.newPage(), await window.newPage()];
  const shows = (tab, text) => eventually(async () => expect(await tab.textContent("button")).toContain(text));
  const click = (tab) => tab.evaluate(() => document.querySelector("button").click());
  let sockets = 0;
  ann.on("websocket", () => sockets++);
  await ann.goto("/");
  await shows(ann, "5 apples (host)");
  await bob.goto("/");
  await shows(bob, "5 apples");

  await Promise.all([ann, bob, ann, bob].map(click));
  await shows(bob, "1 apples");
  await withholdFrames(ann);
  await click(ann);
  await shows(bob, "5 apples (host)");

  await click(ann);
  await shows(bob, "4 apples (host)");
  await resumeFrames(ann);
  await shows(ann, "4 apples (guest)");
  expect(sockets).toBe(1);
});

test("a reserved host in Node gets every player's input, and no player is made the host", async () => {
  const cwd = savePage();
  const url = `ws://${(await serve(["--schema", "race.json"], { cwd, env })).address.host}/race/final`;
  const [ann, bob] = [await join(url, { rules: {} }), await join(url)];
  const frames = setInterval(() => {
    ann.input("Run", { pace: 4 });
    bob.input("Run", { pace: 0 });
    for (const client of [ann, bob]) client.update();
  }, 16);
  const host = program(process.execPath, ["host.mjs", url], { cwd, env });
  onTestFinished(() => {
    clearInterval(frames);
    for (const client of [ann, bob]) client.close();
    return host.stop();
  });
  const runner = ({ player }) => bob.replica.get(bob.replica.avatar(player), "Runner");

  await eventually(() => expect(runner(ann).metres).toBeGreaterThan(1));
  for (let jumps = 0; jumps < 3; ) {
    // Released before any tick could see it.
    bob.input("Run", { jump: true });
    bob.input("Run", { jump: false });
    await eventually(() => expect(runner(bob).jumps).toBeGreaterThan(jumps));
    jumps = runner(bob).jumps;
  }

  expect(runner(bob).metres).toBe(0);
  expect(runner(ann).jumps).toBe(0);
  expect([0, ann.player, bob.player]).not.toContain(bob.world.host);
  expect(host.err).toEqual([]);
});
