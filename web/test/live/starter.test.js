import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { drawn, useBrowser } from "../support/browser.js";
import { LONG } from "../support/long.js";
import { CHECKOUT, eventually, JAVA, java, program, temporaryFolder } from "../support/programs.js";

const BUILD_TIMEOUT_MS = 300_000;
const openWindow = useBrowser();
const afterABuild = (check) => vi.waitFor(check, { timeout: BUILD_TIMEOUT_MS, interval: 200 });

/** The server must come back on the same one, so it cannot pick its own. */
async function freePort() {
  const probe = createServer();
  await new Promise((listening) => probe.listen(0, "127.0.0.1", listening));
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

const scores = async (tab) => (await drawn(tab)).map(({ text }) => text);

// It installs the libraries in the local Maven repository, as the launcher does for a newcomer.
test.runIf(LONG)("two tabs share a starter, and follow a change", { timeout: 4 * BUILD_TIMEOUT_MS }, async () => {
  const game = join(temporaryFolder(), "My Gems");
  expect(await program(join(CHECKOUT, "sameworld"), ["new", game]).exited).toBe(0);
  const address = new URL(`http://127.0.0.1:${await freePort()}`);
  const dev = program(JAVA, ["Dev.java", "--port", address.port], { cwd: game });
  onTestFinished(dev.stop);
  await afterABuild(() => expect(dev.out.join("\n")).toContain(`Serving my-gems at ${address}`));
  const window = await openWindow(address, { viewport: { width: 800, height: 680 } });
  const [ann, bob] = [await window.newPage(), await window.newPage()];
  for (const [index, tab] of [ann, bob].entries()) {
    await tab.goto("/");
    await eventually(async () => expect(await drawn(tab)).toHaveLength(index + 1));
  }

  await bob.keyboard.down("ArrowLeft");
  await eventually(async () => expect((await drawn(ann))[1].x).toBe(0));
  await bob.keyboard.up("ArrowLeft");

  const rules = join(game, "server/src/main/java/game/server/Rules.java");
  const source = readFileSync(rules, "utf8");
  writeFileSync(rules, `${source} oops`);
  await afterABuild(() => expect(dev.out).toContain("The build failed. Mend it and save."));
  writeFileSync(rules, source.replace("new Score(0)", "new Score(7)").replace("GEMS = 8", "GEMS = 1000"));
  await afterABuild(async () => expect(await scores(ann)).toEqual([7, 7]));

  const pacer = java(["-cp", "client/target/lib/*", "game.client.Main", `ws://${address.host}/my-gems/lobby`], {
    cwd: game,
  });
  onTestFinished(pacer.stop);
  await pacer.printed("Joined as");
  await bob.keyboard.press("Space");
  await pacer.printed("has 8");
});
