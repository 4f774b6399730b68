import { afterEach, expect, test, vi } from "vitest";
import { Refusal, UnknownOutcome } from "../src/index.js";
import { joined, settled } from "./support/link.js";
import { named, PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

afterEach(() => vi.restoreAllMocks());

const rename = (sequence, text) => w.command(sequence, 0, w.text(text));
const done = (sequence, value = 0) => w.result(sequence, 0, 0, w.sint(value));
const outcome = (promise) => promise.catch((error) => error);

test("a result settles in update, after the state that came with it", async () => {
  const { link, client } = await joined(PLAZA);
  client.update();
  const seen = vi.fn();
  client.send("Rename", { text: "ann" }).then((value) => seen(value, client.replica.get(2, "Name")));
  link.receive(done(1, 42), w.entity(2, named("ann")));
  await settled();
  expect(seen).not.toHaveBeenCalled();
  client.update();
  await settled();
  expect(seen).toHaveBeenCalledWith(42, { text: "ann" });
});

test("the first command leaves at once, and the rest of its tick's in one batch", async () => {
  const { link, client } = await joined(PLAZA);
  for (const text of "abc") client.send("Rename", { text });
  client.send("Wave");
  link.pass(49);
  expect(link.take()).toEqual([rename(1, "a")]);
  link.pass(1);
  expect(link.take()).toEqual([rename(2, "b") + rename(3, "c") + w.command(4, 1, "")]);
});

test("batches leave at most sixty times a second", async () => {
  const { link, client } = await joined({ ...PLAZA, tickRate: 200 });
  client.send("Wave");
  client.send("Wave");
  link.pass(20);
  expect(link.sent[1].atMs - link.sent[0].atMs).toBeCloseTo(1000 / 60);
});

test("refusals carry their kind, reason and detail", async () => {
  const { link, client } = await joined(PLAZA);
  const [typed, busy] = [outcome(client.send("Rename", {})), outcome(client.send("Wave"))];
  link.pass(50);
  link.receive(
    w.result(1, 0, 1, w.text("taken") + w.maybe(w.uint(0) + w.uint(9))),
    w.result(2, 1, 5, w.text("later") + w.maybe()),
  );
  expect(await typed).toBeInstanceOf(Refusal);
  expect(await typed).toMatchObject({ kind: "refused", reason: "taken", detailType: "Taken", detail: { by: 9 } });
  expect(await busy).toMatchObject({ kind: "busy", reason: "later", detail: undefined });
});

test("what the server could not take is refused unsent, and uses no sequence", async () => {
  const { link, client } = await joined({ ...PLAZA, maxSection: 100 });
  expect(await outcome(client.send("Fly"))).toMatchObject({ kind: "unsupported" });
  for (const args of [{ txet: "a" }, { text: 5 }, { text: "a".repeat(100) }]) {
    expect(await outcome(client.send("Rename", args))).toMatchObject({ kind: "invalid" });
  }
  client.send("Rename", { text: "a" });
  expect(link.take()).toEqual([rename(1, "a")]);
});

test("a command that timed out is unknown, and fills the window until its result comes", async () => {
  const { link, client } = await joined({ ...PLAZA, maxCommands: 1 });
  const sent = outcome(client.send("Rename", { text: "a" }, { timeoutMs: 100 }));
  const held = outcome(client.send("Rename", { text: "b" }, { timeoutMs: 200 }));
  client.send("Rename", { text: "c" });
  link.pass(500);
  expect([await sent, await held]).toEqual([expect.any(UnknownOutcome), expect.any(UnknownOutcome)]);
  expect(link.take()).toEqual([rename(1, "a")]);
  link.receive(done(1));
  expect(link.take()).toEqual([w.received(1) + rename(2, "c")]);
});

test("the window bounds bytes too, and a small command does not overtake", async () => {
  const { link, client } = await joined({ ...PLAZA, maxSection: 100 });
  const long = "a".repeat(60);
  for (const text of [long, long, "b"]) client.send("Rename", { text });
  link.pass(100);
  expect(link.take()).toEqual([rename(1, long)]);
  link.receive(done(1));
  expect(link.take()).toEqual([w.received(1) + rename(2, long) + rename(3, "b")]);
});

test("with no batch to ride in, RECEIVED waits for the next ping", async () => {
  const { link, client } = await joined(PLAZA);
  client.send("Rename", { text: "a" });
  link.receive(done(1));
  link.pass(2000);
  expect(link.take()).toEqual([rename(1, "a"), w.received(1) + w.ping(6)]);
});

test("a disconnect keeps the results before it, and leaves the rest unknown", async () => {
  const { link, client } = await joined(PLAZA);
  client.update();
  const [first, second] = [client.send("Rename", {}), outcome(client.send("Rename", {}))];
  link.receive(done(1, 5));
  link.receive(w.close("kicked", ""));
  link.pass(250);
  expect(await first).toBe(5);
  expect(await second).toMatchObject({ name: "UnknownOutcome", cause: { reason: "kicked" } });
  expect(await outcome(client.send("Wave"))).toBeInstanceOf(Refusal);
});

test.each([
  ["a value", async ({ text }) => text.length, w.result(1, 0, 0, w.sint(3))],
  ["a refusal", () => Promise.reject(new Refusal("no")), w.result(1, 0, 1, w.text("no") + w.maybe())],
  [
    "a typed refusal, cut to length",
    () => Promise.reject(new Refusal("🙂".repeat(2000), { detailType: "Taken", detail: { by: 4 } })),
    w.result(1, 0, 1, w.text("🙂".repeat(1024)) + w.maybe(w.uint(0) + w.uint(4))),
  ],
])("the server's command is answered with %s", async (_, handler, expected) => {
  const { link, client } = await joined(PLAZA);
  client.onCommand("Rename", handler);
  link.receive(rename(1, "ann"));
  await settled();
  expect(link.take()).toEqual([expected]);
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["returns the wrong type", () => "three"],
])("a handler that %s is reported, and fails the command", async (_, handler) => {
  const reported = vi.spyOn(console, "error").mockImplementation(() => {});
  const { link, client } = await joined(PLAZA);
  client.onCommand("Rename", handler);
  link.receive(rename(1, "ann"));
  await settled();
  expect(link.take()[0].slice(0, 32)).toBe(w.result(1, 0, 4));
  expect(reported).toHaveBeenCalledOnce();
});

test("a command has one handler, and is unsupported without it", async () => {
  const { link, client } = await joined(PLAZA);
  const stop = client.onCommand("Rename", () => 1);
  expect(() => client.onCommand("Rename", () => 2)).toThrow(/handler already/);
  stop();
  link.receive(rename(1, "ann"));
  expect(link.take()[0].slice(0, 32)).toBe(w.result(1, 0, 3));
});

test("handlers that never finish are bounded, and the next command is refused as busy", async () => {
  const { link, client } = await joined(PLAZA);
  client.onCommand("Wave", () => new Promise(() => {}));
  link.receive(...Array.from({ length: 1025 }, (_, i) => w.command(i + 1, 1, "")));
  expect(link.take()).toEqual([w.result(1025, 1, 5, w.text("the client is too busy") + w.maybe())]);
});
