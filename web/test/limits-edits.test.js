// The JavaScript client's limits on edits, each at its figure and one past it.

import { expect, test } from "vitest";
import { UndoHistory } from "../src/undo-history.js";
import { Writer } from "../src/writer.js";
import { bytesSentIn, edge, hear, joinedUp, longEdge, longTest, MIB, refuses, unlessRefused } from "./support/edges.js";
import { joined } from "./support/link.js";
import * as w from "./support/wire.js";

const { T } = w;
const [EDITABLE, ENTITY, EDITOR] = [128, 7, 36];
const EDIT = T.record({ edit: T.bytes(2 ** 31 - 1), map: T.string(), lastNew: T.entity });
const STUDIO = {
  maxSection: 2 * MIB,
  maxCommands: 128,
  components: [
    ["Brick", T.record({ x: T.int(), y: T.int(), z: T.int() }), { flags: EDITABLE }],
    ["Pin", T.bool, { flags: EDITABLE }],
    ["Photo", T.bytes(8 * MIB), { flags: EDITABLE }],
  ],
  commands: [["$edit", EDIT, EDIT]],
};
const TOO_MANY = refuses("invalid", "at most 100000 entities (maxEditEntities)");

/** With what a server allows at its defaults. */
const inStudio = () => joined(STUDIO, w.byte(EDITOR) + w.uint(100_000) + w.list([w.uint(1e6) + w.uint(200_000)]));

/** So many bricks, from entity 2 on, as the server has them. */
function bricks(count, y) {
  const message = new Writer();
  for (let i = 0; i < count; i++)
    message
      .byte(ENTITY)
      .uint(2 + i)
      .uint(1)
      .uint(1)
      .sint(i)
      .sint(y)
      .sint(0);
  return message.finish();
}

const spawning = (count, components) => (tx) => {
  for (let i = 0; i < count; i++) tx.spawn(components);
};

const raising = (count, y) => (tx) => {
  for (let i = 0; i < count; i++) tx.update(2 + i, "Brick", (brick) => ({ ...brick, y }));
};

edge("bytes of an edit", 4 * MIB, refuses("invalid", "takes 4194305 bytes"), async (bytes) => {
  const { link, client } = await inStudio();
  // The rest is the command's own, and the edit's.
  await unlessRefused(client.edit((tx) => tx.spawn({ Photo: new Uint8Array(bytes - 21) })));
  expect(bytesSentIn(link, 6000)).toBeGreaterThan(bytes);
});

longEdge("entities that an edit spawns", 100_000, TOO_MANY, async (count) => {
  const { client } = await inStudio();
  await unlessRefused(client.edit(spawning(count, { Brick: { x: 1, y: 2, z: 3 } })));
  expect(client.world.entities("Brick").length).toBe(count);
});

longEdge("entities that an edit writes or depends on", 100_000, TOO_MANY, async (count) => {
  const { link, client } = await inStudio();
  await hear(link, bricks(count, 0));
  const rule = (tx) => {
    raising(count - 1, 1)(tx);
    tx.dependOn(count + 1);
  };
  await unlessRefused(client.edit(rule));
  expect([count, count + 1].map((entity) => client.world.get(entity, "Brick").y)).toEqual([1, 0]);
});

// So many come near to filling the heap, and so they are small, and come in small edits.
longEdge("spawns not yet answered", 200_000, refuses("busy", "no id to spawn with"), async (count) => {
  const { client } = await inStudio();
  for (let left = count; left > 0; left -= 10_000) {
    await unlessRefused(client.edit(spawning(Math.min(left, 10_000), { Pin: true })));
  }
  expect(client.world.entities("Pin").length).toBe(count);
});

/** Takes the steps out of it, and gives them oldest first. */
function stepsIn(history) {
  const steps = [];
  for (let step = history.next(true); step; step = history.next(true)) {
    steps.unshift(step);
    history.forget(step);
  }
  return steps;
}

test.each([
  ["1,000 edits", 1000, Array(1000).fill(1)],
  ["1,001 edits", 1000, Array(1001).fill(1)],
  ["500,000 entities", 2, [1, 499_999]],
  ["500,001 entities", 1, [2, 499_999]],
  ["one edit of more", 1, [500_001]],
])("after %s the history has the latest %i steps", (_, kept, sizes) => {
  const history = new UndoHistory();
  const steps = sizes.map((size) => ({ edit: Array(size), undone: false }));
  for (const step of steps) history.add(step);
  expect(stepsIn(history).map((step) => steps.indexOf(step))).toEqual([...steps.keys()].slice(-kept));
});

longTest("a full history fits in the heap", async () => {
  const { link, client } = await inStudio();
  const accepted = (sequence) => w.applied(0, 1) + w.result(sequence, 0, 0, w.blob([0]) + w.text("") + w.uint(0));
  await hear(link, bricks(10_000, 0));
  for (let y = 1; y <= 51; y++) {
    const made = client.edit(raising(10_000, y));
    await hear(link, joinedUp(bricks(10_000, y), accepted(y)));
    await made;
  }
  expect(stepsIn(link.journey.edits.history).map(({ edit }) => edit.length)).toEqual(Array(50).fill(10_000));
});
