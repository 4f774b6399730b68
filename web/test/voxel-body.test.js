import { expect, test } from "vitest";
import { aim } from "../../examples/src/main/resources/dev/sameworld/examples/voxel/page/aim.js";
import { Body } from "../../examples/src/main/resources/dev/sameworld/examples/voxel/page/body.js";

const [AIR, WATER, STONE] = [0, 1, 4];

/** Flat at y = 0, with a step at x = 3, a wall at x = 6, a deep pond west of x = -2, and nothing loaded past z = 4. */
const world = {
  near: () => [],
  cell(_, x, y, z) {
    if (z >= 4) return undefined;
    if (x < -2 && y < 0 && y >= -4) return WATER;
    return y < (x >= 6 ? 3 : x >= 3 ? 1 : 0) ? STONE : AIR;
  },
};

function after(seconds, from, wish, framesPerSecond) {
  const body = new Body();
  let at = { x: 0.5, y: 0, z: 0.5, ...from };
  for (let frame = 0; frame < seconds * framesPerSecond; frame++) {
    at = body.move(world, at, { x: 0, z: 0, jump: false, ...wish }, 1 / framesPerSecond);
  }
  return at;
}

test.each([10, 60, 144])("at %i frames a second a body lands, is stopped, jumps one block and swims ashore", (rate) => {
  expect(after(4, { y: 100 }, {}, rate).y).toBe(0);
  expect(after(2, {}, { x: 4.6 }, rate)).toEqual({ x: expect.closeTo(2.7, 1), y: 0, z: 0.5 });
  expect(after(5, {}, { x: 4.6, jump: true }, rate).x).toBeCloseTo(5.7, 1);
  expect(after(2, {}, { z: 4.6 }, rate).z).toBeCloseTo(3.7, 1);
  expect(after(4, { x: -6, y: -4 }, { x: 4.6, jump: true }, rate).x).toBeGreaterThan(-1);
  expect(after(1, { y: -2.5 }, {}, rate).y).toBe(0);
});

test("aiming finds the first block in reach, and the cell before it", () => {
  const eye = { x: 0.5, y: 1.5, z: -0.5 };
  expect(aim(world, 2, eye, { x: 1, y: 0, z: 0 })).toEqual({
    block: { x: 6, y: 1, z: -1 },
    before: { x: 5, y: 1, z: -1 },
  });
  expect(aim(world, 2, eye, { x: -1, y: 0, z: 0 })).toEqual({});
});
