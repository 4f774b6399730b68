import { expect, test } from "vitest";
import { Handover } from "../../examples/src/main/resources/dev/sameworld/examples/island/page/handover.js";
import { inland, walkable } from "../../examples/src/main/resources/dev/sameworld/examples/island/page/map.js";
import { drivable } from "../../examples/src/main/resources/dev/sameworld/examples/island/page/rules/vehicles.js";

const FRAMES_A_SECOND = 60;
const RIDER = 7;

/** Drives east at 24 units a second for 1 s, to x = 24. The course then waits for the host for 0.4 s, and coasts to 48. */
function drawnPlaces(isClear) {
  const east = (x) => ({ x, y: 0, heading: 0 });
  const handover = new Handover(east(0), RIDER);
  return Array.from({ length: 4 * FRAMES_A_SECOND }, (_, frame) => {
    const seconds = frame / FRAMES_A_SECOND;
    const coasted = Math.min(2, Math.max(0, seconds - 1.4));
    const x = 24 * Math.min(seconds, 1) + 24 * coasted - 6 * coasted ** 2;
    return handover.follow(east(x), seconds < 1 ? RIDER : 0, 1 / FRAMES_A_SECOND, isClear).x;
  });
}

test("a vehicle is drawn rolling on while it passes to the host, and ends where the host has it", () => {
  const places = drawnPlaces(() => true);

  const speeds = places.slice(1, 2.5 * FRAMES_A_SECOND).map((x, index) => (x - places[index]) * FRAMES_A_SECOND);
  expect(speeds.filter((speed) => speed < 5 || speed > 25)).toEqual([]);
  expect(places.at(-1)).toBe(48);
});

test("it is not drawn rolling into a wall meanwhile", () => {
  const places = drawnPlaces(({ x }) => x < 26);

  expect(Math.max(...places.slice(0, 1.4 * FRAMES_A_SECOND))).toBeLessThan(26);
});

test("wherever the hovercraft is left, at sea too, a player can get to it", () => {
  const spots = Array.from({ length: 150 ** 2 }, (_, i) => ({
    x: 2 * (i % 150) - 150,
    y: 2 * Math.floor(i / 150) - 150,
  }));

  const stops = spots.filter((spot) => drivable(spot, true));

  expect(stops.some((spot) => inland(spot) < -10)).toBe(true);
  expect(stops.filter((spot) => !walkable(spot))).toEqual([]);
});
