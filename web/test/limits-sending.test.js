// The limits on what the JavaScript client sends, each at its figure and one past it.

import { expect, test } from "vitest";
import { Refusal } from "../src/index.js";
import {
  bytesSentIn,
  closes,
  edge,
  hear,
  longEdge,
  MIB,
  refuses,
  throws,
  unlessRefused,
  unlessReported,
} from "./support/edges.js";
import { joined, Link, settled } from "./support/link.js";
import { inMeadow, PLANT } from "./support/meadow.js";
import { PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";
import { BALL, inYard, ME, owned, YARD } from "./support/yard.js";

const FLAGS = w.T.list(w.T.bool, 2 ** 21);
const PHOTO = w.T.bytes(4 * MIB);
const WRITTEN = 4;
const PLANS = {
  ...YARD,
  maxSection: 2 * MIB,
  components: [...YARD.components, ["Plan", FLAGS, { flags: WRITTEN }], ["Photo", PHOTO, { flags: WRITTEN }]],
  commands: [
    ["Plan", FLAGS, FLAGS],
    ["Photo", PHOTO, PHOTO],
  ],
  events: [["Plan", FLAGS]],
  emitted: ["Plan"],
};

const flags = (count) => Array(count).fill(false);
const inPlans = (game) => joined({ ...PLANS, ...game }, owned(BALL, ME));
const TOO_LONG = refuses("invalid", "takes 2097153 bytes, but the server allows 2097152 (maxCommandBytes)");
const TOO_MANY = refuses("invalid", "has 524289 items, records and fields, but the server allows 524288");

async function answer(index, name, result) {
  const { link, client } = await inPlans();
  client.onCommand(name, () => result);
  await unlessReported(() => link.receive(w.command(1, index, w.uint(0))));
  return link;
}

// In these, what is taken off is the section's own bytes.

edge("bytes of a command", 2 * MIB, TOO_LONG, async (bytes) => {
  const { link, client } = await inPlans();
  await unlessRefused(client.send("Photo", new Uint8Array(bytes - 6)));
  expect(bytesSentIn(link, 3000)).toBeGreaterThan(bytes);
});

edge("bytes of a result", 2 * MIB, TOO_LONG, async (bytes) => {
  const link = await answer(1, "Photo", new Uint8Array(bytes - 7));
  expect(bytesSentIn(link, 3000)).toBeGreaterThan(bytes);
});

edge(
  "bytes of a write, for whose proposal six are kept",
  2 * MIB - 6,
  refuses("invalid", "takes 2097147 bytes"),
  async (bytes) => {
    const { link, client } = await inPlans();
    client.write((tx) => tx.set(BALL, "Photo", new Uint8Array(bytes - 14)));
    expect(bytesSentIn(link, 3000)).toBeGreaterThan(bytes);
  },
);

edge("values in a command", 524_288, TOO_MANY, async (count) =>
  unlessRefused((await inPlans()).client.send("Plan", flags(count))),
);

edge("values in a result", 524_288, TOO_MANY, (count) => answer(0, "Plan", flags(count)));

edge("values in a write, of which it, its entity and its change are three", 524_288, TOO_MANY, async (count) =>
  (await inPlans()).client.write((tx) => tx.set(BALL, "Plan", flags(count - 3))),
);

longEdge(
  "values, where a quarter of maxCommandBytes is more",
  524_300,
  refuses("invalid", "allows 524300"),
  async (count) => unlessRefused((await inPlans({ maxSection: 4 * 524_300 })).client.send("Plan", flags(count))),
);

test("writes with too many values between them leave apart", async () => {
  const { link, client } = await inPlans();
  // The first leaves at once.
  for (let i = 0; i < 3; i++) client.write((tx) => tx.emitAt(BALL, "Plan", flags(300_000)));
  const { outgoing } = link.journey.delivery.seat.desk;
  expect([outgoing.take(), outgoing.take()].map((proposal) => proposal[1])).toEqual([1, 1]);
});

edge("bytes of an input", 16_384, throws("may take 16384"), async (bytes) => {
  const { link, client } = await joined({ inputs: [["Steer", w.T.string()]] });
  client.input("Steer", "a".repeat(bytes - 4));
  expect(bytesSentIn(link, 0)).toBe(bytes);
});

edge("bytes of a predicted input", 256, throws("may take 256"), async (bytes) => {
  const { client } = await joined({ inputs: [["Steer", w.T.string()]], predicted: ["Steer"] });
  client.predict("Steer", () => {});
  client.input("Steer", "a".repeat(bytes - 4));
});

edge("bytes of a join with its options", 16_384, closes("too-large", "do not fit in 16384"), async (bytes) => {
  const link = new Link({ joinOptions: "a".repeat(bytes - 9) });
  await hear(link, w.schema({ joinOptions: w.T.string() }));
  expect(link.sent.at(-1).bytes).toHaveLength(bytes);
});

edge(
  "code points of a credential",
  8192,
  throws("at most 8,192"),
  (length) => new Link({ credential: "🙂".repeat(length) }),
);

edge(
  "entries of a filter",
  32,
  throws("at most 32 entries"),
  (length) => new Link({ match: Object.fromEntries(Array.from({ length }, (_, key) => [key, ""])) }),
);

edge(
  "code points of a filter's key",
  64,
  throws("at most 64"),
  (length) => new Link({ match: { ["🙂".repeat(length)]: "" } }),
);

edge(
  "code points of a filter's value",
  1024,
  throws("1,024"),
  (length) => new Link({ match: { mode: "🙂".repeat(length) } }),
);

test.each([1023, 1024, 1025])("a reason of %i code points leaves with no more than 1,024", async (length) => {
  const { link, client } = await joined(PLAZA);
  client.onCommand("Wave", () => Promise.reject(new Refusal("🙂".repeat(length))));
  link.receive(w.command(1, 1, ""));
  await settled();
  expect(link.take()).toEqual([w.result(1, 1, 1, w.text("🙂".repeat(Math.min(length, 1024))) + w.maybe())]);
});

edge("commands that wait outside a window of 128", 4096, refuses("busy", "too many commands"), async (count) => {
  const { link, client } = await joined({ ...PLAZA, maxCommands: 128 });
  await unlessRefused(Promise.all(Array.from({ length: 128 + count }, () => client.send("Wave"))));
  link.pass(1000);
  expect(link.take().join("")).toBe(Array.from({ length: 128 }, (_, i) => w.command(i + 1, 1, "")).join(""));
});

edge("writes not yet confirmed", 65_536, refuses("busy", "65536 writes are waiting"), async (count) => {
  const { client } = await inYard();
  for (let i = 0; i < count; i++) client.write((tx) => tx.emitAt(BALL, "Ping", {}));
});

/** Grants of ids, from 1,000 on. */
const grants = (count) =>
  Array.from({ length: Math.ceil(count / 64) }, (_, i) => w.ids(1000 + 64 * i, Math.min(64, count - 64 * i)));

edge("spawns that a host writes in one round trip", 1024, refuses("busy", "no id to spawn with"), async (count) => {
  // The yard comes with two.
  const { client } = await inYard({}, ...grants(1024 - 2));
  for (let i = 0; i < count; i++) client.spawn({ Toy: {} });
});

test.each([
  { who: "a player", granted: 64, spawns: 64, claimed: 64 },
  { who: "a player", granted: 64, spawns: 65, claimed: 64 },
  { who: "a host", granted: 1024, spawns: 128, claimed: 128 },
  { who: "a host", granted: 1024, spawns: 129, claimed: 128 },
])("$who who predicts $spawns spawns claims $claimed ids", async ({ granted, spawns, claimed }) => {
  const Plant = (tx, _, flag) => Array.from({ length: spawns }, () => tx.spawn({ Flag: flag }));
  const { link, client, send } = await inMeadow({ twins: { Plant }, granted: 1 });
  link.receive(...grants(granted - 1));
  send("Plant", "a");
  client.update();
  const ids = [100, ...Array.from({ length: claimed - 1 }, (_, i) => 1000 + i)];
  expect(link.take()).toEqual([w.command(1, PLANT, w.text("a") + w.claim(...ids))]);
  expect(client.world.entities("Flag")).toHaveLength(spawns);
});

edge("ids in a grant", 64, closes("malformed", "65 ids"), async (count) =>
  hear((await joined({})).link, w.ids(2, count)),
);

edge("ids that are unclaimed", 1024 + 64, closes("too-large", "unclaimed"), async (count) =>
  hear((await joined({})).link, ...grants(count)),
);
