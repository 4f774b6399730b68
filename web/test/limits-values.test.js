// The limits on values and on a server's schema, as the JavaScript client meets them, each at its figure and one past it.

import { describe, expect } from "vitest";
import { Writer } from "../src/writer.js";
import { closes, edge, hear, joinedUp, longEdge, MIB, meet, throws } from "./support/edges.js";
import { joined } from "./support/link.js";
import * as w from "./support/wire.js";
import { BALL, ME, owned, YARD } from "./support/yard.js";

const { T } = w;
const WRITTEN = 4;

const upTo = (length) => Array.from({ length }, (_, i) => i);
const holding = (type) => ({ components: [["Thing", type]] });

/** The value that the game sees of these parts of a message. */
async function read(type, ...parts) {
  const { link, client } = await joined(holding(type));
  await hear(link, joinedUp(w.entity(2, w.whole(0, "")), ...parts));
  return client.replica.get(2, "Thing");
}

async function write(type, value) {
  const components = [...YARD.components, ["Thing", type, { flags: WRITTEN }]];
  const { client } = await joined({ ...YARD, maxSection: 2 * MIB, components }, owned(BALL, ME));
  client.write((tx) => tx.set(BALL, "Thing", value));
  return client.world.get(BALL, "Thing");
}

/** The numbers from 0, each followed by these bytes. */
function numbers(count, after = []) {
  const writer = new Writer().uint(count);
  for (let i = 0; i < count; i++) writer.uint(i).raw(after);
  return writer.finish();
}

describe.each([
  {
    what: "code points of a string",
    most: 4096,
    type: T.string(4096),
    value: (size) => "🙂".repeat(size),
    bytes: (size) => w.text("🙂".repeat(size)),
  },
  {
    what: "bytes",
    most: MIB,
    type: T.bytes(MIB),
    value: (size) => new Uint8Array(size),
    bytes: (size) => joinedUp(w.uint(size), new Uint8Array(size)),
  },
  { what: "items of a list", most: 65_536, type: T.list(T.entity, 65_536), value: upTo, bytes: numbers },
  { what: "items of a set", most: 65_536, type: T.set(T.entity, 65_536), value: upTo, bytes: numbers, slow: true },
  {
    what: "items of a map",
    most: 65_536,
    type: T.map(T.entity, T.bool, 65_536),
    value: (size) => upTo(size).map((key) => [key, false]),
    bytes: (size) => numbers(size, [0]),
    slow: true,
  },
])("$what", ({ most, type, value, bytes, slow }) => {
  (slow ? longEdge : edge)("in a write", most, throws(`may have at most ${most}`), async (size) => {
    expect([...(await write(type, value(size)))].length).toBe(size);
  });

  edge("from the server", most, closes("too-large", `${most}`), async (size) => {
    expect([...(await read(type, bytes(size)))].length).toBe(size);
  });
});

describe.each([1, -1])("steps of a number, times %i", (sign) => {
  edge("in a write", 2 ** 48, throws(`to ${2 ** 47}`), async (steps) => {
    expect(await write(T.double(0.5), (sign * steps) / 2)).toBe(sign * 2 ** 47);
  });

  edge("from the server", 2 ** 48, closes("malformed", "outside its type's limits"), async (steps) => {
    expect(await read(T.double(0.5), w.sint(sign * steps) + w.uint(0) + w.sint(0))).toBe(sign * 2 ** 47);
  });
});

edge("steps of an angle", 16_777_216, closes("malformed", "impossible parameters"), async (steps) => {
  expect(await read(T.angle(steps, steps), w.uint(steps - 1))).toBe(steps - 1);
});

edge("ticks a second", 1000, closes("malformed", "the tick rate"), (tickRate) => meet({ tickRate }));

edge("nesting, in which the innermost value counts", 32, closes("too-large", "more than 32 deep"), async (depth) => {
  const type = upTo(depth - 1).reduce((inner) => T.list(inner), T.bool);
  expect((await read(type, w.uint(1).repeat(depth - 1) + w.byte(1))).flat(depth)).toEqual([true]);
});

const named = (count) => upTo(count).map((i) => [`n${i}`, T.bool]);

for (const [what, game] of Object.entries({
  "fields of a record": (count) => holding(T.record(Object.fromEntries(named(count)))),
  "constants of an enum": (count) => holding(T.enum(...upTo(count).map(String))),
  components: (count) => ({ components: named(count) }),
  commands: (count) => ({ commands: named(count) }),
  inputs: (count) => ({ inputs: named(count) }),
  events: (count) => ({ events: named(count) }),
  refusals: (count) => ({ refusals: named(count) }),
})) {
  edge(what, 4096, closes("too-large", "a count of 4097"), (count) => meet(game(count)));
}

for (const [what, game] of Object.entries({
  field: (name) => holding(T.record({ [name]: T.bool })),
  constant: (name) => holding(T.enum(name)),
  component: (name) => ({ components: [[name, T.bool]] }),
  message: (name) => ({ events: [[name, T.bool]] }),
  grid: (name) => ({ grids: [[name, 8, 4, 4, 4]] }),
})) {
  edge(`code points of a ${what}'s name`, 256, closes("too-large", "over 256"), (length) =>
    meet(game("𐐀".repeat(length))),
  );
}
