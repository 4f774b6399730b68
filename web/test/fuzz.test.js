import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { parseManifest } from "../src/content-manifest.js";
import { Disconnected } from "../src/errors.js";
import { readRooms } from "../src/finding.js";
import { readAlone } from "../src/handshake.js";
import { costOf, damage, damages } from "./support/damage.js";
import { given, stepsOf, TWINS, unhex } from "./support/golden.js";
import { GUEST, Link, settled } from "./support/link.js";
import { LONG } from "./support/long.js";
import * as w from "./support/wire.js";
import * as yard from "./support/yard.js";

const RUNS = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? (LONG ? 3000 : 60)) };
const TIMEOUT_MS = 30_000 + 100 * RUNS.numRuns;
const MOST_BYTES = 32 << 20;
const MOST_CPU_MS = 5000;

/** V8's words for a mistake in our code, where our own errors say what the game or the server did. */
const CRASH =
  /Cannot (read|set|convert|mix|destructure)|is not (a function|iterable)|Invalid .*length|call stack|out of bounds/;

const server = (...sections) => ({ server: Buffer.from(w.bytesOf(sections.map(w.pad).join(""))).toString("hex") });
const node = w.text("ws://node.invalid/test/");

/** No golden session has owners, a host or a cluster. */
const OWNING = [
  server(w.schema(yard.YARD)),
  server(w.byte(44) + w.list([node])),
  server(w.welcome(yard.ME, GUEST)),
  server(yard.count(yard.BALL, 0), yard.owned(yard.BALL, yard.ME), yard.count(yard.STONE, 0), w.ids(100, 2), w.READY),
  { write: yard.BALL },
  server(
    w.handled(1),
    yard.count(yard.BALL, 1),
    ...yard.hostedBy(yard.ME, 1, yard.STONE),
    yard.attending([7, 8]),
    w.HOST,
  ),
  server(w.relay(yard.OTHER, 0, w.sint(2) + w.byte(1)), w.forward(yard.OTHER, yard.BALL, 1, 0, w.sint(3))),
  server(w.entity(yard.BALL, w.whole(yard.FUSE, ""), w.whole(yard.DUE, w.sint(3)))),
  { send: ["Add", { n: 1 }] },
  server(w.moved("annex", true, w.result(1, 0, 0, w.sint(5)))),
  server(w.schema(yard.YARD)),
  server(w.byte(45) + node + w.text(GUEST)),
  server(w.schema(yard.YARD)),
  server(w.welcome(yard.ME, GUEST, "second")),
  server(yard.count(yard.STONE, 4), w.READY),
  { wait: 50 },
];
const RULES = {
  commands: { Add: (tx, _player, { n }) => yard.add(tx, yard.BALL, n) },
  inputs: { Push: (tx, _player, { n }) => yard.add(tx, yard.STONE, n) },
  timers: { Fuse: (tx, entity) => yard.add(tx, entity, 1) },
};

const GOLDEN = ["values", "motion", "messages", "large", "prediction", "grids", "edits"];
const SESSIONS = { ...Object.fromEntries(GOLDEN.map((name) => [name, stepsOf(name)])), owning: OWNING };
const OPTIONS = { grids: { keepChunks: 7 }, owning: { rules: RULES } };
const messagesOf = (steps) => steps.filter((step) => "server" in step).map((step) => unhex(step.server));
const SHORT_MESSAGES = Object.values(SESSIONS)
  .flatMap(messagesOf)
  .filter(({ length }) => length < 100);

let reported;
beforeEach(() => {
  reported = [];
  vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation((...words) => reported.push(...words));
});

/** A damaged schema may lack what the game uses, which its calls may say by throwing. */
function act(client, kind, content) {
  const note = (error) => reported.push(error);
  try {
    if (kind === "input") client.input(content[0], given(content[1]));
    else if (kind === "send") client.send(content[0], given(content[1])).catch(note);
    else if (kind === "edit") client.edit((tx) => content.map(([method, ...args]) => tx[method](...args))).catch(note);
    else if (kind === "history") client[content]().catch(note);
    else if (kind === "write") client.write((tx) => yard.add(tx, content, 1));
  } catch (error) {
    note(error);
  }
}

function draw(client, { components }) {
  client.update();
  for (const { name, rounded } of components.all) if (!rounded) client.world.each(name, () => {});
}

/** Plays the client's part of a session, whatever the server's has become. Returns why it ended, if it did. */
async function play(name, arrivals) {
  const link = new Link(OPTIONS[name]);
  const queue = [...arrivals];
  let client;
  for (const step of SESSIONS[name]) {
    const [[kind, content]] = Object.entries(step);
    if (kind === "server") {
      link.awaitDial();
      for (const bytes of queue.shift()) await link.session.receive(bytes);
    } else if (link.journey.delivery.ready) {
      if (!client) {
        client = await link.joined;
        for (const [command, twin] of Object.entries(name === "prediction" ? TWINS : {})) client.predict(command, twin);
      }
      act(client, kind, content);
    }
    if (client && (kind !== "server" || name !== "prediction")) draw(client, link.journey.delivery.seat.schema);
    link.pass(kind === "wait" ? content : name === "prediction" ? 0 : 50);
    if (link.journey.delivery.closed) break;
  }
  await settled();
  return link.journey.ended;
}

async function expectCheap(work) {
  const { bytes, cpuMs } = await costOf(work);
  expect(bytes).toBeLessThan(MOST_BYTES);
  expect(cpuMs).toBeLessThan(MOST_CPU_MS);
}

async function expectOnlyTypedErrors(name, arrivals) {
  await expectCheap(async () => {
    // Only an error that the client did not expect is kept as a cause.
    expect((await play(name, arrivals))?.cause).toBeUndefined();
  });
  expect(reported.splice(0).filter((error) => CRASH.test(error?.message))).toEqual([]);
}

test.each(Object.keys(SESSIONS))("the session %s plays to its end undamaged", async (name) => {
  const arrivals = damage(messagesOf(SESSIONS[name]), []);
  expect([undefined, "kicked", "room-ended"]).toContain((await play(name, arrivals))?.reason);
});

test.each(Object.keys(SESSIONS))(
  "damage to the session %s gives only typed errors, cheaply",
  { timeout: TIMEOUT_MS },
  async (name) => {
    const messages = messagesOf(SESSIONS[name]);
    const anywhere = (chosen) => damage(messages, chosen, SHORT_MESSAGES);
    const inTheSchema = (chosen) => anywhere(chosen.map((each) => ({ ...each, message: 0 })));
    const survives = (chosen, where) => expectOnlyTypedErrors(name, [anywhere, anywhere, inTheSchema][where](chosen));
    await fc.assert(fc.asyncProperty(damages, fc.nat(2), survives), RUNS);
  },
);

const manifest = readFileSync(new URL("../../golden/content-1/packages/terrain/1.0/manifest.json", import.meta.url));
const rooms = w.bytesOf(
  w.byte(41) + w.uint(2) + w.list([w.text("a") + w.uint(1).repeat(4) + w.list([w.text("k") + w.text("v")])]),
);

test.each([
  ["a manifest", manifest, (bytes) => parseManifest(bytes, JSON.parse(manifest)), Error],
  ["a list of rooms", rooms, (bytes) => readAlone(bytes, 41, readRooms), Disconnected],
])("damage to %s gives only typed errors, cheaply", { timeout: TIMEOUT_MS }, async (_, valid, parse, typed) => {
  parse(valid);
  const survives = (chosen) =>
    expectCheap(() => {
      try {
        damage([valid], chosen)[0].forEach(parse);
      } catch (error) {
        expect(error).toBeInstanceOf(typed);
        expect(error.message).not.toMatch(CRASH);
      }
    });
  await fc.assert(fc.asyncProperty(damages, survives), RUNS);
});

test("a flood of EDITOR sections costs no more than its length", async () => {
  const flood = Buffer.concat(Array(30_000).fill(w.bytesOf(w.byte(36) + w.uint(9) + w.list([w.uint(64) + w.uint(1)]))));
  const arrivals = damage(messagesOf(SESSIONS.edits), []);
  arrivals[2].push(w.bytesOf(w.deflate(flood.length, deflateRawSync(flood))));
  await expectOnlyTypedErrors("edits", arrivals);
});

const retyped = (name, type) => ({
  components: yard.YARD.components.map((component) => (component[0] === name ? [name, type] : component)),
});

test.each([
  ["a tick rate that no client could keep", { tickRate: 2 ** 50 }, "malformed"],
  ["no time for an input", { inputTimeoutMs: 0 }, "malformed"],
  [
    "players that are no list",
    retyped("$players", w.T.record({ players: w.T.int(), dropped: w.T.int() })),
    "incompatible",
  ],
  ["an owner that is no record", retyped("$owner", w.T.player), "incompatible"],
  ["a due tick that is no number", retyped("Fuse$due", w.T.string()), "incompatible"],
  ["a due tick that is a bigint", retyped("Fuse$due", w.T.long()), "incompatible"],
  [
    "an edit with no result",
    { commands: [["$edit", w.T.record({ edit: w.T.bytes(), map: w.T.string(), lastNew: w.T.entity })]] },
    "incompatible",
  ],
])("a schema with %s is refused", (_, change, reason) => {
  const link = new Link();
  link.receive(w.schema({ ...yard.YARD, ...change }));
  expect(link.journey.ended).toMatchObject({ reason });
});

test.each([
  ["a typed array", () => new Uint8Array(2 * MOST_BYTES)],
  ["garbage", () => Array.from({ length: 1000 }, (_, i) => Array(10_000).fill(i).indexOf(-1))],
])("the bound on allocation sees %s", async (_, work) => {
  await expect(expectCheap(work)).rejects.toThrow("to be less than");
});
