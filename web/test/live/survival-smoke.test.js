// The ten steps of the survival example's smoke test, on three links, or every day on the worst.
// It prints latencies, and asserts only state.

import { expect, onTestFinished, test } from "vitest";
import { whyNotBuild } from "../../../examples/src/main/resources/dev/sameworld/examples/survival/page/obstacles.js";
import { startDelayingRelay } from "../support/delay.js";
import { LONG } from "../support/long.js";
import { quietPort } from "../support/ports.js";
import { startDemo, temporaryFolder } from "../support/programs.js";
import { Survivor, until } from "../support/survivor.js";

/** The round trip is twice the delay. */
const LINKS = [
  { name: "no delay", delayMs: 0, jitterMs: 0, seed: 1 },
  { name: "80 ± 20 ms each way", delayMs: 80, jitterMs: 20, seed: 2 },
  { name: "160 ± 40 ms each way", delayMs: 160, jitterMs: 40, seed: 3 },
];

test.for(LONG ? LINKS : LINKS.slice(-1))("smoke test with $name", async (link) => {
  const latencies = new Map();
  /** Starts the clock, and notes when each of these promises resolves. */
  const time = async (waits) => {
    const startMs = performance.now();
    for (const name of Object.keys(waits)) latencies.set(name, undefined);
    const timed = Object.entries(waits).map(async ([name, wait]) => {
      const value = await wait();
      latencies.set(name, performance.now() - startMs);
      return value;
    });
    return Promise.all(timed);
  };

  // 1. Start the server.
  const data = temporaryFolder();
  const port = await quietPort();
  let server = await startDemo({ bots: 0, data, port });
  onTestFinished(() => server.stop());
  const relay = await startDelayingRelay(port, link);
  const url = `ws://127.0.0.1:${relay.port}/survival/smoke`;

  // 2 and 3. Connect A, who makes the room and chooses nothing, and then B.
  const [a] = await time({ "join and spawn, making the room": () => Survivor.join(url) });
  const [b] = await time({ "join and spawn": () => Survivor.join(url, { calling: "FIREKEEPER", name: "B" }) });
  await until(() => a.replica.exists(b.client.avatar));
  expect(a.replica.get(b.client.avatar, "Survivor")).toEqual({ calling: "FIREKEEPER", name: "B" });
  expect(b.replica.get(a.client.avatar, "Survivor").calling).toBe("FORAGER");

  // 4. Both see the same time and weather: at the same tick, since their updates arrive apart.
  const [skyOfA, skyOfB] = [a, b].map(recordSky);
  const sharedTicks = () => [...skyOfA.keys()].filter((tick) => skyOfB.has(tick));
  await until(() => sharedTicks().length >= 2);
  for (const tick of sharedTicks()) expect(skyOfA.get(tick)).toEqual(skyOfB.get(tick));

  // 5 and 6. A gathers, and B sees the node change.
  const flax = a.nearest("Resource", ({ kind }) => kind === "flax");
  await a.walkTo(flax);
  await until(() => b.replica.get(flax, "Resource")?.left === 3);
  await time({
    "gather: result": () => a.client.send("Gather", { target: flax }),
    "gather: predicted": () => until(() => a.items(a.client.world).fibre === 3),
    "gather: seen by the other": () => until(() => b.replica.get(flax, "Resource").left === 2),
  });

  // 7 and 8. A crafts, and each has their own inventory and no other.
  await a.rested();
  await time({
    "craft: result": () => a.client.send("Craft", { recipe: "rope" }),
    "craft: predicted": () => until(() => a.items(a.client.world).rope === 1),
    "inventory replicated": () => until(() => a.items().rope === 1),
  });
  expect(a.items()).toEqual({ berries: 6, rope: 1 });
  expect(b.items()).toEqual({ wood: 3, stone: 2 });
  for (const { replica, client } of [a, b]) expect(replica.entities("Inventory")).toEqual([client.avatar]);

  await a.rested();
  const { hunger } = a.own("Vitals");
  await time({
    "eat: result": () => a.client.send("Eat", { item: "berries" }),
    "stats replicated": () => until(() => a.own("Vitals").hunger < hunger),
  });

  // 9. B places a campfire, and A sees it.
  const spot = await roomForAFire(b);
  await time({
    "place: result": () => b.client.send("Place", { buildable: "campfire", ...spot }),
    "place: predicted": () => until(() => b.client.world.entities("Structure").length === 1),
    "place: seen by the other": () => until(() => a.replica.entities("Structure").length === 1),
  });
  const [fire] = b.replica.entities("Structure");
  expect(a.replica.get(fire, "Position")).toEqual(spot);

  const kept = () =>
    [a, b].map((player) => ({
      avatar: player.client.avatar,
      at: player.own("Position"),
      survivor: player.own("Survivor"),
      items: player.items(),
      flax: player.replica.get(flax, "Resource"),
      fire: ["Position", "Structure", "Burning"].map((name) => player.replica.get(fire, name)),
    }));
  const before = kept();
  expect(before).toMatchObject([{ items: { berries: 5, rope: 1 }, flax: { left: 2 } }, { flax: { left: 2 } }]);
  expect(b.items()).toEqual({});
  const rejoined = ({ client }) => new Promise((resolve) => client.onRejoin(resolve));

  relay.cut();
  await time({ "disconnect and reconnect": () => rejoined(a), "the other's reconnect": () => rejoined(b) });
  expect(kept()).toEqual(before);

  // 10. Restart the server. It is killed, so only what was on disk before each result can come back.
  const { minute } = [...skyOfA.values()][0].calendar;
  server.child.kill("SIGKILL");
  await server.exited;
  const back = Promise.all([a, b].map(rejoined));
  server = await startDemo({ bots: 0, data, port });
  await back;
  expect(kept()).toEqual(before);
  expect(a.replica.singleton("Calendar").minute).toBeGreaterThanOrEqual(minute);
  await a.rested();
  await a.client.send("Gather", { target: flax });
  await until(() => b.replica.get(flax, "Resource").left === 1);

  const rows = [...latencies].map(([name, ms]) => `  ${name.padEnd(34)}${ms.toFixed(0).padStart(6)} ms\n`);
  process.stdout.write(`Latency with ${link.name}:\n${rows.join("")}`);
});

/** The calendar and the weather at each turn of the calendar, by the tick that brought it. */
function recordSky({ client, replica }) {
  const seen = new Map();
  client.onChanged("Calendar", (_, calendar) => {
    seen.set(replica.tick, { calendar, weather: replica.singleton("Weather") });
  });
  return seen;
}

/** Valleys are random, so this walks from node to node until there is a spot in reach. */
async function roomForAFire(player) {
  const offsets = Array.from({ length: 21 }, (_, i) => (i - 10) / 4);
  for (const node of player.replica.near(player.own("Position"), 25, "Resource")) {
    const { x, y } = player.own("Position");
    const spot = offsets
      .flatMap((dx) => offsets.map((dy) => ({ x: Math.round(x) + dx, y: Math.round(y) + dy })))
      .find((spot) => !whyNotBuild(player.replica, player.client.avatar, spot, 0.5));
    if (spot) return spot;
    await player.walkTo(node);
  }
  throw new Error("there is no room for a fire near the spawn point");
}
