import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { startDelayingRelay } from "../support/delay.js";
import { diary } from "../support/link.js";
import { eventually } from "../support/programs.js";
import { games } from "../support/shared-servers.js";

const TICK_MS = 50;
const STRIDE = 4.321 / 20;

const twins = {
  Walk(tx, player, { dx }) {
    tx.update(tx.avatar(player), "Position", ({ x, y }) => ({ x: x + 4.321 * dx * tx.seconds, y }));
  },
  Plant: (tx, player, { kind }) => tx.spawn({ Tree: { kind }, Position: tx.get(tx.avatar(player), "Position") }),
  Graft(tx, player, { tree, kind }) {
    tx.requireVisible(player, tree, "Tree");
    tx.set(tree, "Tree", { kind });
  },
};

let rooms = 0;

/** A player in a room of their own, whose frames run until the test ends. */
async function enter(predicted) {
  const relay = await startDelayingRelay(Number(games.port), { delayMs: 160, jitterMs: 40, seed: 1 });
  const client = await join(`ws://127.0.0.1:${relay.port}/orchard/${++rooms}`);
  for (const [name, twin] of Object.entries(predicted)) client.predict(name, twin);
  const keys = { dx: 0 };
  /** How far the room's clock, as heard, is behind this one in each frame. */
  const lagsMs = [];
  const frames = setInterval(() => {
    lagsMs.push(performance.now() - TICK_MS * client.replica.tick);
    client.input("Walk", keys);
    client.update();
  }, 1000 / 60);
  onTestFinished(() => {
    clearInterval(frames);
    client.close();
  });
  return { client, keys, lagsMs };
}

const xOf = (world, entity) => world.get(entity, "Position").x;

test("a spawn keeps its id, by which a command names it before the server has answered", async () => {
  const { client } = await enter(twins);
  const lines = diary(client, "Tree");

  const planted = client.send("Plant", { kind: "pear" });
  client.update();
  const [tree] = client.world.entities("Tree");
  expect(client.replica.exists(tree)).toBe(false);
  await client.send("Graft", { tree, kind: "quince" });

  expect(await planted).toBe(tree);
  expect(client.replica.get(tree, "Tree")).toEqual({ kind: "quince" });
  expect(lines).toEqual([`added Tree ${tree} {"kind":"pear"}`, `changed Tree ${tree} {"kind":"quince"}`]);
});

test("a refusal rolls back", async () => {
  const { client } = await enter(twins);

  const planted = client.send("Plant", { kind: "weed" });
  client.update();
  expect(client.world.entities("Tree")).toHaveLength(1);

  await expect(planted).rejects.toMatchObject({ reason: "no weeds" });
  expect(client.world.entities("Tree")).toEqual([]);
});

const stepped = (x, dx) => Math.fround(x + 4.321 * dx * (1 / 20));

async function walkToAndFro() {
  const { client, keys, lagsMs } = await enter(twins);
  const { avatar } = client;
  const moves = [];
  client.onChanged("Position", (entity, { x }, before) => {
    if (entity === avatar) moves.push({ x, before: before.x, dx: keys.dx, confirmed: xOf(client.replica, avatar) });
  });

  for (const dx of [1, -1, 1]) {
    keys.dx = dx;
    const count = moves.length;
    await eventually(() => expect(moves.length).toBeGreaterThan(count + 15));
  }
  keys.dx = 0;
  await client.send("Aim", { hare: avatar });

  // The link's jitter, a tick and a frame come to 150 ms.
  const stalled = Math.max(...lagsMs) - Math.min(...lagsMs) > 250;
  const corrected = moves.some(({ x, before, dx }) => x !== stepped(before, dx));
  return { moves, end: xOf(client.replica, avatar), correctedInAStall: stalled && corrected };
}

test("walking at 160 ± 40 ms is never corrected", async () => {
  // When either process stalls, the link is not the one named, and the room rightly takes or skips steps.
  let walk = await walkToAndFro();
  while (walk.correctedInAStall) walk = await walkToAndFro();

  const { moves, end } = walk;
  expect(moves.map(({ x }) => x)).toEqual(moves.map(({ before, dx }) => stepped(before, dx)));
  expect([0, ...moves.map(({ x }) => x)]).toEqual(expect.arrayContaining(moves.map(({ confirmed }) => confirmed)));
  expect(end).toBe(moves.at(-1).x);
  expect(Math.max(...moves.map(({ x, confirmed }) => x - confirmed))).toBeGreaterThan(4 * STRIDE);
});

test("a client with no twins walks unpredicted", async () => {
  const { client, keys } = await enter({});
  const ahead = [];
  client.onChanged("Position", (entity, { x }) => ahead.push(x - xOf(client.replica, entity)));

  keys.dx = 1;

  await eventually(() => expect(xOf(client.replica, client.avatar)).toBeGreaterThan(3 * STRIDE));
  expect(new Set(ahead)).toEqual(new Set([0]));
});

test.each([
  ["no twins", false],
  ["twins", true],
])("the server rewinds to what a client with %s drew", async (_, predicts) => {
  const guessed = new Set();
  const Aim = (tx, player, { hare }) => guessed.add(xOf(tx.seenBy(player), hare));
  const { client } = await enter(predicts ? { ...twins, Aim } : {});
  const [hare] = client.world.entities("Hare");
  const start = xOf(client.world, hare);

  const aims = [];
  for (let run = 5; run < 15; run++) {
    await eventually(() => expect(xOf(client.world, hare)).toBeGreaterThan(start + run));
    const drawn = xOf(client.world, hare);
    aims.push(client.send("Aim", { hare }).then((sighting) => ({ drawn, ...sighting })));
  }

  const sightings = await Promise.all(aims);
  for (const { drawn, seen, now } of sightings) {
    expect(Math.abs(seen - drawn)).toBeLessThan(0.01);
    expect(now - drawn).toBeGreaterThan(2);
  }
  expect(guessed).toEqual(new Set(predicts ? sightings.map(({ drawn }) => drawn) : []));
});
