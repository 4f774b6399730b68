import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { drawn, useBrowser } from "../support/browser.js";
import { LONG } from "../support/long.js";
import { CHECKOUT, eventually, JAR, java, serving, shell, temporaryFolder } from "../support/programs.js";

const BUILD_TIMEOUT_MS = 300_000;
const openWindow = useBrowser();

/** Saves the README's files under the names that it gives them, and runs its command on a free port. */
async function serveGame() {
  const readme = await readFile(join(CHECKOUT, "README.md"), "utf8");
  const folder = temporaryFolder();
  for (const [, name, code] of readme.matchAll(/`([\w/.]+)`:\n\n```(?:java|html)\n(.*?)```/gs)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), code);
  }
  const [, build, args] = readme.match(/^(\.\/mvnw .*) && java (.*)$/m);
  // The launcher's test makes the same build.
  if (LONG) await shell(build);
  // The game is saved outside the checkout, so what was built is linked in.
  await mkdir(join(folder, "cli"));
  await symlink(LONG ? join(CHECKOUT, "cli/target") : dirname(JAR), join(folder, "cli/target"));
  const server = await serving(java(["-Dport=0", ...args.split(" ")], { cwd: folder }));
  onTestFinished(server.stop);
  return server;
}

test("the launcher builds the command and runs it", { timeout: BUILD_TIMEOUT_MS }, async () => {
  expect((await shell("./sameworld --version")).stdout).toMatch(/^sameworld \d+\.\d+/);
});

test("the README's game compiles, and one tab sees another's dot move", { timeout: BUILD_TIMEOUT_MS }, async () => {
  const window = await openWindow((await serveGame()).address);
  const [ann, bob] = [await window.newPage(), await window.newPage()];
  for (const [index, tab] of [ann, bob].entries()) {
    await tab.goto("/");
    await eventually(async () => expect(await drawn(tab)).toHaveLength(index + 1));
  }
  const [, start] = await drawn(bob);

  await bob.keyboard.down("ArrowRight");

  await eventually(async () => {
    const [own, other] = await drawn(ann);
    expect(own).toEqual(start);
    expect(other.x).toBeGreaterThan(start.x + 50);
    expect(other.y).toBeCloseTo(start.y);
  });
});
