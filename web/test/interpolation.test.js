import { expect, test, vi } from "vitest";
import { JitterBuffer } from "../src/jitter.js";
import { Track } from "../src/smoothing.js";
import { joined } from "./support/link.js";
import { at, JUMPS, PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

// With no jitter, a value is fully shown one period and the 5 ms margin after it arrives.
function drawn(link, client, ms, name = "Position") {
  link.pass(ms);
  client.update();
  return client.world.get(2, name);
}

test("the world moves between samples, and stops at the last", async () => {
  const { link, client } = await joined(PLAZA, w.entity(2, at(0, 0)));
  drawn(link, client, 50);
  link.receive(w.entity(2, at(1000, 0)));
  expect(drawn(link, client, 5).x).toBeCloseTo(0);
  expect(client.replica.get(2, "Position").x).toBe(10);
  expect(drawn(link, client, 10).x).toBeCloseTo(2);
  expect(client.world.place(2).x).toBeCloseTo(2);
  expect(drawn(link, client, 30).x).toBeCloseTo(8);
  expect(drawn(link, client, 200)).toBe(client.replica.get(2, "Position"));
});

test("angles go the short way round, and other fields take the earlier sample", async () => {
  const type = w.T.record({ look: w.T.record({ yaw: w.T.angle() }), frame: w.T.int() });
  const pose = (yaw, frame) => w.entity(2, w.whole(0, w.uint(yaw) + w.sint(frame)));
  const { link, client } = await joined({ components: [["Pose", type, { smoothed: true }]] }, pose(350, 1));
  link.pass(50);
  link.receive(pose(30, 9));
  expect(drawn(link, client, 30, "Pose")).toEqual({ look: { yaw: expect.closeTo(10) }, frame: 1 });
});

test("a sample after a rest is approached over one period", async () => {
  const { link, client } = await joined(PLAZA, w.entity(2, at(0, 0)));
  link.pass(5000);
  link.receive(w.tick(100), w.entity(2, at(1000, 0)));
  expect(drawn(link, client, 0).x).toBe(0);
  expect(drawn(link, client, 30).x).toBeCloseTo(5);
});

test("a teleport snaps, and smoothing resumes after it", async () => {
  const { link, client } = await joined(PLAZA, w.entity(2, at(0, 0)));
  link.pass(50);
  link.receive(w.entity(2, at(9000, 0), w.whole(JUMPS, w.sint(1))));
  expect(drawn(link, client, 30).x).toBe(90);
  link.pass(20);
  link.receive(w.entity(2, at(10000, 0)));
  expect(drawn(link, client, 30).x).toBeCloseTo(95);
});

test("a teleport snaps a slow component whose value comes later", async () => {
  const components = [
    ["Position", w.T.float(), { smoothed: true, period: 4 }],
    ["$jumps", w.T.int()],
  ];
  const atRest = w.uint(0) + w.sint(0);
  const { link, client } = await joined({ components }, w.entity(2, w.whole(0, w.f32(0), atRest)));
  link.pass(50);
  link.receive(w.entity(2, w.whole(1, w.sint(1))));
  link.pass(150);
  link.receive(w.tick(3), w.entity(2, w.whole(0, w.f32(90), atRest)));
  expect(drawn(link, client, 100)).toBe(90);
});

test("steady movement over a jittery link is drawn steadily", async () => {
  const { link, client } = await joined(PLAZA, w.entity(2, at(0, 0)));
  const steps = [];
  let next = 1;
  for (let ms = 10, last = 0; ms <= 10_000; ms += 10) {
    link.pass(10);
    for (; next * 50 + ((next * 7) % 9) * 10 <= ms; next++) link.receive(w.entity(2, at(next * 100, 0)));
    const { x } = drawn(link, client, 0);
    if (ms > 3000) steps.push(x - last);
    last = x;
  }
  expect(Math.min(...steps)).toBeGreaterThan(0.179);
  expect(Math.max(...steps)).toBeLessThan(0.221);
});

test("a still entity costs nothing in a frame", async () => {
  const { link, client } = await joined(PLAZA, w.entity(2, at(0, 0)));
  link.receive(w.entity(2, at(100, 0)));
  drawn(link, client, 1000);
  const advance = vi.spyOn(Track.prototype, "advance");
  link.pass(16);
  client.update();
  expect(advance).not.toHaveBeenCalled();
  advance.mockRestore();
});

test("the world comes to rest without calls to update", async () => {
  const { link, client } = await joined(PLAZA, w.entity(2, at(0, 0)));
  link.receive(w.entity(2, at(100, 0)));
  link.pass(300);
  expect(client.world.get(2, "Position").x).toBe(1);
});

function buffered(lags) {
  const buffer = new JitterBuffer();
  for (const lag of lags) buffer.hear(1000 - lag, 1000);
  return buffer;
}

test("the buffer ignores rare delays, and holds at most 500 ms", () => {
  expect(buffered([...Array(62).fill(20), 300, 300]).advance(1000)).toBe(975);
  expect(buffered([20, 900, 900]).advance(1000)).toBe(480);
});

test("the offset slews by a tenth of real time, and old samples lapse", () => {
  const buffer = buffered([400]);
  expect(buffer.advance(1000)).toBe(595);
  buffer.hear(10_900, 10_900);
  expect(buffer.advance(11_000)).toBe(10_595);
  expect(buffer.advance(11_100)).toBe(10_705);
});

test("a jump in the offset never runs render time backwards", () => {
  const buffer = buffered([0]);
  expect(buffer.advance(20_000)).toBe(19_995);
  buffer.hear(15_000, 20_010);
  expect(buffer.advance(20_010)).toBe(19_995);
  expect(buffer.advance(25_110)).toBe(20_095);
});
