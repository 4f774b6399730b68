import { expect, test } from "vitest";
import { Address } from "../src/address.js";
import { join, listRooms } from "../src/index.js";
import { Inquiry } from "../src/inquiry.js";
import { settingsFrom } from "../src/settings.js";
import { GUEST, Link, reconnect, settled } from "./support/link.js";
import { byte, list, join as plainJoin, READY, text, uint, welcome } from "./support/wire.js";

const found = (room) => byte(43) + text(room);

test("a client that was matched comes back to that room, under the proxy's prefix", async () => {
  const link = new Link({ match: { mode: "duel" } }, new Address("wss://test/games/plaza?key=1").ofGame().url);
  const asked = link.answer({});
  link.receive(found("match-1"));
  link.receive(welcome(7, GUEST));
  await link.receive(READY);

  expect(asked).toBe(byte(42) + uint(0) + list([text("mode") + text("duel")]) + text("") + plainJoin());
  expect((await link.joined).room).toBe("match-1");
  expect(reconnect(link, {})).toBe(plainJoin({ credential: GUEST, ticket: "first" }));
  expect(link.dialled.map(({ url }) => url)).toEqual([
    "wss://test/games/plaza/?key=1",
    "wss://test/games/plaza/match-1?key=1",
  ]);
});

test.each([
  ["a welcome to no room", welcome(7, GUEST)],
  ["a room that is a step along the path", found("..")],
])("%s is malformed", async (_, message) => {
  const link = new Link({ createPrivate: true });
  link.answer({});
  link.receive(message);

  await expect(link.joined).rejects.toMatchObject({ reason: "malformed" });
});

test("a list that never comes times out, and its socket is closed", async () => {
  const host = { now: 0, nowMs: () => host.now, wakeAt: () => {} };
  host.connect = () => ({ close: () => Object.assign(host, { closed: true }) });
  const inquiry = new Inquiry(host, new Address("ws://test/plaza/"), settingsFrom({}));
  await settled();

  host.now = 9999;
  inquiry.poll();
  expect(host.closed).toBeUndefined();
  host.now = 10_000;
  inquiry.poll();

  await expect(inquiry.answered).rejects.toMatchObject({ reason: "timed-out" });
  expect(host.closed).toBe(true);
});

test.each([
  [join, { match: { level: 3 } }, "match.level must be a string"],
  [join, { match: new Map([["mode", "duel"]]) }, "an object of strings"],
  [join, { match: {}, code: "2222-2222" }, "only one of"],
  [join, { code: null }, "code must be a string"],
  [listRooms, { createPrivate: true }, "never listed"],
])("mistaken options are named before anything is sent: %#", async (call, options, words) => {
  await expect(call("ws://test.invalid/plaza", options)).rejects.toThrow(words);
});
