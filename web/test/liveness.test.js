import { expect, test, vi } from "vitest";
import { deltas } from "./support/deltas.js";
import { joined, welcomed } from "./support/link.js";
import { at, PLAZA, POSITION } from "./support/plaza.js";
import * as w from "./support/wire.js";

test("pings are five quick ones, then one every two seconds", () => {
  const link = welcomed(PLAZA);
  link.pass(4400);
  expect(link.sent.slice(2).map(({ atMs }) => atMs)).toEqual([0, 100, 200, 300, 400, 2400, 4400]);
  expect(link.take().at(-1)).toBe(w.ping(7));
});

test("the room's clock comes from the quickest recent pong", async () => {
  const { link, client } = await joined(PLAZA);
  link.pass(50);
  link.receive(w.tick(199), w.pong(5, 10_000));
  expect([client.roundTripMs, client.world.timeMs]).toEqual([40, 10_020]);
  link.pass(2250);
  link.receive(w.tick(41), w.pong(6, 0));
  expect([client.roundTripMs, client.world.timeMs]).toEqual([300, 12_270]);
});

test("a quick pong is forgotten after eight more", async () => {
  const { link, client } = await joined(PLAZA);
  link.receive(w.tick(7), w.pong(5, 0));
  link.pass(100);
  const aheadMs = [];
  for (let id = 6; id < 14; id++) {
    link.pass(2000);
    link.receive(w.tick(40), w.pong(id, 0));
    aheadMs.push(client.world.timeMs - link.nowMs);
  }
  expect(aheadMs).toEqual([0, 0, 0, 0, 0, 0, 0, -50]);
});

test("ACK leaves on arrival once 4,096 bytes are owed, whatever the game does", async () => {
  const { link, client } = await joined(PLAZA);
  client.update();
  link.receive(w.event(0, w.text("a".repeat(4090))));
  expect(link.take()).toEqual([]);
  link.receive(w.READY);
  expect(link.take()).toEqual([w.ack(4096)]);
});

test("a hidden tab, with no frames and no timers, stays connected and holds no backlog", async () => {
  const { link, client } = await joined({ ...PLAZA, idleTimeoutMs: 3000 }, w.entity(2, at(0, 0)));
  client.update();
  for (let tick = 2; tick < 2000; tick++) {
    link.nowMs += 50;
    link.receive(deltas({ [POSITION]: { 0: [tick === 2 ? 1 : 0, 0] } }));
    expect(tick - client.replica.tick).toBeLessThan(5);
    expect(link.nowMs - (link.sent.at(-1)?.atMs ?? 400)).toBeLessThan(500);
  }
  expect(client.connected).toBe(true);
  expect(client.world.get(2, "Position").x).toBeCloseTo(19.97);
});

test("what is left waiting when frames stop is delivered by a timer", async () => {
  const { link, client } = await joined(PLAZA);
  const heard = vi.fn();
  client.onEvent("Chat", heard);
  client.update();
  link.receive(w.event(0, w.text("hi")));
  link.pass(249);
  expect(heard).not.toHaveBeenCalled();
  link.pass(1);
  expect(heard).toHaveBeenCalledOnce();
});

test("a silent server times out, and that is one drop", async () => {
  const { link, client } = await joined({ ...PLAZA, idleTimeoutMs: 15_000 });
  const dropped = vi.fn();
  client.onDrop(dropped);
  link.pass(14_999);
  expect(client.connected).toBe(true);
  link.pass(1);
  expect(dropped).toHaveBeenCalledWith(expect.objectContaining({ reason: "timed-out" }));
  link.pass(60_000);
  expect(dropped).toHaveBeenCalledOnce();
});

test("a stall on this side is not taken for the server's silence", async () => {
  const { link, client } = await joined(PLAZA);
  link.nowMs += 60_000;
  link.journey.poll();
  link.receive();
  link.pass(1000);
  expect(client.connected).toBe(true);
});
