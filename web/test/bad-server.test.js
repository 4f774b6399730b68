import { deflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Baselines } from "../src/baselines.js";
import { Reader } from "../src/reader.js";
import { Writer } from "../src/writer.js";
import { deltas } from "./support/deltas.js";
import { joined, Link } from "./support/link.js";
import { LONG } from "./support/long.js";
import { AVATAR, at, ITEMS, named, PLAZA, POSITION } from "./support/plaza.js";
import * as w from "./support/wire.js";

const GAME = { ...PLAZA, join: { maxMessageBytes: 10_000 } };
const VIEW = [w.entity(2, at(0, 0), w.whole(ITEMS, w.list([w.sint(1), w.sint(2)]))), w.entity(3, named("a"))];
const INCREMENT = w.entity(2, w.patch(ITEMS, w.gamma(1) + w.hunk(0, 1, 0, 0) + w.sgamma(1)));

test.each([
  ["an unknown section", [w.byte(99)], "malformed"],
  ["a late TICK", [w.READY, w.tick(1)], "malformed"],
  ["a late DELTAS", [w.READY, deltas({ [POSITION]: { 0: [0, 0] } })], "malformed"],
  ["padding that is not zero", [`${deltas({ [ITEMS]: { 0: [w.gamma(0)] } })}1`], "malformed"],
  ["a place past the view", [deltas({ [POSITION]: { 2: [0, 0] } })], "malformed"],
  ["a delta for an absent component", [deltas({ [POSITION]: { 1: [0, 0] } })], "malformed"],
  ["an unknown component", [w.entity(2, w.unset(99))], "malformed"],
  ["GONE for a stranger", [w.gone(9)], "malformed"],
  ["a part with no beginning", [w.part(0, [1])], "malformed"],
  ["two sections in parts", [w.part(9, [7]), w.part(9, [7])], "malformed"],
  ["parts that overrun", [w.part(1, [7, 2])], "malformed"],
  ["parts inside parts", [w.part(3, [17, 1, 0])], "malformed"],
  ["broken Deflate", [w.deflate(10, [0xff, 0xff])], "malformed"],
  ["Deflate that falls short", [w.deflate(2, deflateRawSync(Uint8Array.of(9)))], "malformed"],
  ["Deflate that overruns", [w.deflate(10, deflateRawSync(new Uint8Array(5e6)))], "malformed"],
  ["Deflate inside Deflate", [w.deflate(2, deflateRawSync(Uint8Array.of(18, 0)))], "malformed"],
  ["bytes after a section in parts", [w.part(4, [7, 2, 0, 9])], "malformed"],
  ["entity 0", [w.entity(0)], "malformed"],
  ["an unknown operation", [w.entity(2, w.uint(3))], "malformed"],
  ["an unknown status", [w.result(1, 0, 6, w.text("") + w.maybe())], "malformed"],
  ["a second SCHEMA", [w.schema(PLAZA)], "malformed"],
  ["a tick beyond 2^53", [w.tick(2 ** 53 - 1)], "malformed"],
  ["a flood of patches to one value", Array(9).fill(INCREMENT), "too-large"],
  ["a huge message", [w.READY.repeat(10_001)], "too-large"],
  ["a huge section in parts", [w.part(2 ** 40, [7])], "too-large"],
  ["a huge inflated length", [w.deflate(2 ** 40, [0])], "too-large"],
])("%s disconnects, with the reason told to both sides", async (_, sections, reason) => {
  const { link, client } = await joined(GAME, ...VIEW);
  const closed = new Promise((resolve) => client.onClose(resolve));
  await link.receive(...sections);
  link.pass(0);
  expect(await closed).toMatchObject({ name: "Disconnected", reason });
  expect(link.take().at(-1)).toMatch(new RegExp(`^${w.byte(5)}${w.text(reason)}`));
  expect(client.replica.entities()).toEqual([2, 3]);
});

test("the bound on patches is for each update", async () => {
  const { link, client } = await joined(GAME, ...VIEW);
  for (let i = 0; i < 20; i++) link.receive(INCREMENT, INCREMENT);
  expect(client.replica.get(2, "Items")).toEqual([41, 2]);
});

test("the entities in a view are bounded", () => {
  const baselines = new Baselines(undefined, 2);
  const enter = (id) => baselines.readEntity(new Reader(Uint8Array.of(id, 0)), 1, []);
  for (const id of [1, 2, 2]) enter(id);
  expect(() => enter(3)).toThrow(expect.objectContaining({ reason: "too-large" }));
});

test("avatars that come under falling ids and go under rising ones cost no more than their number", async () => {
  const { link, client } = await joined(PLAZA);
  const [coming, going] = [new Writer(), new Writer()];
  const count = 100_000;
  for (let i = 1; i <= count; i++) {
    for (const number of [7, 64 * (count + 1 - i), 1, 4 * AVATAR + 1, 7 + (i >> 1)]) coming.uint(number);
    going.uint(8).uint(64 * i);
  }
  await link.session.receive(coming.finish());
  expect(client.replica.avatar(7)).toBe(64 * count);
  await link.session.receive(going.finish());
  expect(client.replica.entities()).toEqual([]);
});

test("a result for another command than was sent is malformed", async () => {
  const { link, client } = await joined(PLAZA);
  const sent = client.send("Wave");
  link.receive(w.result(1, 0, 0, w.sint(0)));
  link.pass(0);
  await expect(sent).rejects.toMatchObject({ name: "UnknownOutcome", cause: { reason: "malformed" } });
});

// A run takes about a millisecond of CPU, most of it to join, so only a busy machine makes these slow.
const RUNS = LONG ? 5000 : 400;
const PATIENT = { timeout: 300_000 };
const TYPED = [undefined, "malformed", "too-large", "connection-lost"];

/** A valid message with a few bytes overwritten, which gets further than noise does. */
function damaged(bits) {
  const valid = w.bytesOf(bits);
  return fc.array(fc.tuple(fc.nat(valid.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }).map((edits) => {
    const bytes = valid.slice();
    for (const [index, value] of edits) bytes[index] = value;
    return bytes;
  });
}

test("random updates give only typed errors", PATIENT, async () => {
  const edit = w.gamma(1) + w.hunk(0, 1, 1, 1) + w.sgamma(1) + w.sint(3);
  const moves = deltas({ [POSITION]: { 0: [1, 1] }, [ITEMS]: { 0: [edit] } });
  const valid = [w.tick(2), moves, ...VIEW, w.gone(3), w.pong(5, 0)];
  valid.push(w.command(1, 0, w.text("a")), w.result(1, 0, 1, w.text("no") + w.maybe(w.uint(0) + w.uint(1))));
  const messages = fc.array(fc.oneof(fc.uint8Array({ maxLength: 12 }), damaged(valid.map(w.pad).join(""))));
  const typedOnly = fc.asyncProperty(messages, async (all) => {
    const { link } = await joined(GAME, ...VIEW);
    for (const bytes of all) await link.session.receive(bytes);
    link.pass(100);
    expect(TYPED).toContain(link.journey.ended?.reason);
  });
  await fc.assert(typedOnly, { seed: 3, numRuns: RUNS });
});

test("random schemas give only typed errors", PATIENT, async () => {
  const typedOnly = fc.property(fc.oneof(fc.uint8Array(), damaged(w.schema(PLAZA))), (bytes) => {
    const link = new Link();
    link.session.receive(bytes);
    link.receive(w.welcome(1, ""));
    link.receive(...VIEW, w.READY);
    link.pass(100);
    expect([...TYPED, "incompatible"]).toContain(link.journey.ended?.reason);
  });
  await fc.assert(typedOnly, { seed: 4, numRuns: RUNS });
});
