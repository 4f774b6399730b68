import { join as path } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { useBrowser } from "../support/browser.js";
import { LONG } from "../support/long.js";
import { PlazaTab } from "../support/plaza-tab.js";
import { quietPort } from "../support/ports.js";
import { CHECKOUT, program, sameworld } from "../support/programs.js";

const WAIT = { timeout: 300_000, interval: 100 };

/** Runs in the page. */
function names(client) {
  const texts = [];
  client.replica.each("Name", (_, { text }) => texts.push(text));
  return texts;
}

const openWindow = LONG ? useBrowser() : undefined;

test.runIf(LONG)(
  "a page and sameworld connect outlive every node of scripts/cluster but the last",
  async () => {
    const cluster = program(path(CHECKOUT, "scripts/cluster"), ["--json", "--port", `${await quietPort()}`]);
    onTestFinished(cluster.stop, 120_000);
    await vi.waitFor(() => expect(cluster.out, cluster.err.join("\n")).toHaveLength(1), WAIT);
    const { nodes } = JSON.parse(cluster.out[0]);
    const ann = await PlazaTab.open(await openWindow(new URL(`http://127.0.0.1:${nodes[0].port}/`)), "lobby");
    await ann.confirmName("Ann");
    const bob = sameworld(["connect", `ws://127.0.0.1:${nodes[1].port}/plaza/lobby`, "--json", "--timeout", "300"]);
    onTestFinished(bob.stop);
    await bob.printed('"ready"');

    for (const { pid } of nodes.slice(0, 2)) {
      process.kill(pid, "SIGKILL");
      const text = `Bob ${pid}`;
      bob.child.stdin.write(`${JSON.stringify({ send: "Rename", args: { text } })}\n`);
      await vi.waitFor(async () => expect(await ann.ask(names)).toContain(text), WAIT);
    }
  },
  900_000,
);
