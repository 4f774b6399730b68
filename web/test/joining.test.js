import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { Disconnected } from "../src/index.js";
import { joined, Link, welcomed } from "./support/link.js";
import { AVATAR, at, PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

const SECRET = "s".repeat(22);

test("the handshake carries the version, the credential and the options", async () => {
  const link = new Link({ version: "1.2", credential: SECRET, asSpectator: true, roomOptions: { size: 3 } });
  expect(link.take()).toEqual([w.raw([1, 1, 0, 3, 0x31, 0x2e, 0x32])]);
  link.receive(w.schema({ ...PLAZA, options: w.T.record({ size: w.T.int() }) }));
  expect(link.take()).toEqual([w.join({ credential: SECRET, flags: 1, options: w.sint(3) })]);
  link.receive(w.welcome(7, SECRET));
  link.receive(w.entity(5, at(150, 0), w.whole(AVATAR, w.uint(7))), w.READY);

  const client = await link.joined;
  expect(client).toMatchObject({ player: 7, credential: SECRET, avatar: 5, room: "lobby", connected: true });
  expect(client.world.get(5, "Position")).toEqual({ x: 1.5, y: 0 });
});

test("options that do not fit are incompatible", async () => {
  const link = new Link({ roomOptions: { size: 30 } });
  link.receive(w.schema({ options: w.T.record({ size: w.T.int(0, 9) }) }));
  await expect(link.joined).rejects.toMatchObject({
    reason: "incompatible",
    message: expect.stringContaining("roomOptions.size"),
  });
});

test("options beyond the server's largest section are not sent", async () => {
  const link = new Link({ roomOptions: "a".repeat(100) });
  link.receive(w.schema({ maxSection: 100, options: w.T.string() }));
  await expect(link.joined).rejects.toMatchObject({ reason: "too-large" });
  expect(link.sent.map(({ bytes }) => bytes[0])).toEqual([1, 5]);
});

test("logging a client does not show its credential", async () => {
  const { client } = await joined(PLAZA);
  expect(inspect(client) + JSON.stringify(client)).not.toContain(client.credential);
});

test.each([
  ["full", "full"],
  ["from-the-future", "connection-lost"],
])("a join closed as %s rejects as %s", async (sent, reason) => {
  const link = new Link();
  link.receive(w.close(sent, "sorry"));
  await expect(link.joined).rejects.toBeInstanceOf(Disconnected);
  await expect(link.joined).rejects.toMatchObject({ reason, message: "sorry" });
  expect(link).toMatchObject({ closed: true, wakeMs: Infinity });
});

test("a first view that keeps arriving does not time out", async () => {
  const link = welcomed(PLAZA, { timeoutMs: 1000 });
  for (let id = 2; id < 12; id++) {
    link.pass(900);
    link.receive(w.entity(id));
  }
  link.receive(w.READY);
  expect((await link.joined).replica.entities()).toHaveLength(10);
});

test("empty updates are not progress", async () => {
  const link = welcomed(PLAZA, { timeoutMs: 1000 });
  link.pass(900);
  link.receive();
  link.pass(100);
  await expect(link.joined).rejects.toMatchObject({ reason: "timed-out" });
});

test("events around READY wait until the game can listen", async () => {
  const link = welcomed(PLAZA);
  link.receive(w.event(0, w.text("before")));
  link.receive(w.READY, w.event(0, w.text("with")));
  link.receive(w.event(0, w.text("after")));
  const heard = [];
  (await link.joined).onEvent("Chat", (line) => heard.push(line));
  link.pass(0);
  expect(heard).toEqual(["before", "with", "after"]);
});

test("leaving tells the server, then the game, and leaves no timer behind", async () => {
  const { link, client } = await joined(PLAZA);
  const closed = vi.fn();
  client.onClose(closed);
  client.close();
  client.close();
  expect(link.take()).toEqual([w.close("left", "left")]);
  expect(client.connected).toBe(false);
  link.pass(0);
  expect(closed.mock.calls).toEqual([[expect.objectContaining({ reason: "left" })]]);
  expect(link.wakeMs).toBe(Infinity);

  client.onClose(closed);
  expect(closed).toHaveBeenCalledTimes(2);
});
