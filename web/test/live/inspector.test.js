import { readFileSync, rmSync } from "node:fs";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { drawn, useBrowser } from "../support/browser.js";
import { Room } from "../support/island.js";
import { eventually, newFolder, startDemo } from "../support/programs.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const openWindow = useBrowser();
const data = newFolder();
let demo;
let link;

beforeAll(async () => {
  demo = await startDemo({ bots: 2, data });
  link = await linkOf(demo);
});
afterAll(async () => {
  await demo?.stop();
  rmSync(data, { recursive: true });
});

async function linkOf(server) {
  return new URL((await server.printed("Inspector: ")).replace("Inspector: ", ""));
}

async function play(game, room) {
  const client = await join(`ws://${demo.address.host}/${game}/${encodeURIComponent(room)}`);
  const frames = setInterval(() => client.update(), 20);
  onTestFinished(() => {
    clearInterval(frames);
    client.close();
  });
  return client;
}

async function inspect(address, room) {
  const window = await openWindow(address, { viewport: { width: 1280, height: 800 } });
  const page = await window.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(address.href);
  await page.locator("#rooms .row", { hasText: room }).click();
  return { page, requests };
}

const shows = (page, selector, words) =>
  eventually(async () => expect(await page.innerText(selector)).toContain(words));

test("the demo's link opens the inspector, where names stay text and a player can be steered", async () => {
  const room = "</title><script>/#?";
  const [ann, bob] = [await play("plaza", room), await play("plaza", room)];
  await ann.send("Rename", { text: MARKUP });
  await bob.send("Rename", { text: "\u202egnp.exe\nERROR forged" });
  const { page, requests } = await inspect(link, room);

  await shows(page, "#players", "\\u202egnp.exe\\u000aERROR forged");
  await eventually(async () =>
    expect((await drawn(page)).map(({ text }) => text)).toContain("<img src=x onerror=ale…"),
  );
  await shows(page, "#time", "system bots");
  await shows(page, "#component-bytes", "Position");
  await shows(page, "#player-bytes", MARKUP);

  await page.locator("#players .row", { hasText: MARKUP }).click();
  await page.getByRole("button", { name: `#${ann.avatar}`, exact: true }).click();
  await shows(page, "#entity-tab", `"${MARKUP}"`);
  expect(await page.locator("#entity-tab .viewer").count()).toBe(2);
  expect(await page.locator("img, script").count()).toBe(2);

  await page.getByRole("tab", { name: "Player" }).click();
  await page.getByLabel("text", { exact: true }).fill("Ann");
  await page.getByRole("button", { name: "Send" }).click();
  await eventually(() => expect(bob.replica.get(ann.avatar, "Name").text).toBe("Ann"));

  await page.locator("#delay").fill("400");
  await shows(page, "#players", "slowed");
  const start = performance.now();
  await ann.send("Rename", { text: "Late" });
  expect(performance.now() - start).toBeGreaterThanOrEqual(400);

  await page.fill("#reason", "enough\u2028ERROR forged");
  await page.click("#kick");
  await shows(page, "#player", "They have left");
  await eventually(() => expect(demo.err.join("\n")).toContain("enough\\u2028ERROR forged"));

  const key = link.hash.replace("#key=", "");
  const token = readFileSync(joinPath(data, ".admin-token"), "utf8").trim();
  expect(page.url()).not.toContain(key);
  expect(requests.filter((request) => request.headers().referer || request.url().split("#")[0].includes(key))).toEqual(
    [],
  );
  expect(demo.err.join()).not.toContain(key);
  expect([...demo.out, ...demo.err].join()).not.toContain(token);
});

test("a player's view has less of the world, and what is hidden from them is marked", async () => {
  const [ann, bob] = [await play("survival", "woods"), await play("survival", "woods")];
  const { page } = await inspect(link, "woods");
  const drawnCount = async () => Number.parseInt((await page.innerText("#map-note")).replace(",", ""), 10);
  await shows(page, "#map-note", "drawn");
  const all = await drawnCount();

  await page.selectOption("#viewer", String(ann.player));
  await page.fill("#entity-id", String(bob.avatar));
  await page.press("#entity-id", "Enter");

  await eventually(async () => expect(await drawnCount()).toBeLessThan(all));
  await shows(page, "#entity-tab", "Inventory is hidden from");
});

test("without its key the page asks for one, and the game's own page cannot use the port", async () => {
  const token = readFileSync(joinPath(data, ".admin-token"), "utf8").trim();
  const page = await (await openWindow(link)).newPage();
  await page.goto("/");
  await page.fill("#token", token);
  await page.press("#token", "Enter");
  await shows(page, "#status", "serving");

  const elsewhere = await (await page.context().browser().newContext()).newPage();
  onTestFinished(() => elsewhere.context().close());
  await elsewhere.goto(new URL("/health", demo.address).href);
  const outcomes = await elsewhere.evaluate(
    ([drain, token]) =>
      Promise.allSettled([
        fetch(drain, { method: "POST", headers: { Authorization: `Bearer ${token}` } }),
        fetch(drain, { method: "POST", mode: "no-cors" }),
      ]).then((all) => all.map(({ status }) => status)),
    [new URL("/api/drain", link).href, token],
  );

  expect(outcomes).toEqual(["rejected", "rejected"]);
  expect((await fetch(new URL("/ready", link))).status).toBe(200);
});

test("in a game of a schema file, the form's command runs on the host", async () => {
  const room = new Room({ port: demo.address.port }, "bay");
  const host = await room.join();
  onTestFinished(() => host.close());
  const { page } = await inspect(link, "bay");

  await page.locator("#players .row", { hasText: "host" }).click();
  await page.selectOption("#command-name", "SetSky");
  await page.getByLabel("colour").fill("4");
  await page.getByRole("button", { name: "Send" }).click();

  await shows(page, "#command-outcome", "Done");
  await eventually(() => expect(host.replica.singleton("Sky").colour).toBe(4));
});
