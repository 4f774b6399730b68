import { LAND, solid, touches } from "./blocks.js";

/** @import { World } from "/sameworld/index.js" */
/** @import { Point } from "./blocks.js" */

/** @typedef {{ person?: number, block?: Point, before?: Point }} Target `before` is the cell on the near side */

const BLOCK_REACH = 6;
const STRIKE_REACH = 3;
const AXES = /** @type {const} */ (["x", "y", "z"]);

/**
 * @param {{ yaw: number, pitch: number }} look
 * @returns {Point}
 */
export function directionOf({ yaw, pitch }) {
  return { x: -Math.sin(yaw) * Math.cos(pitch), y: Math.sin(pitch), z: -Math.cos(yaw) * Math.cos(pitch) };
}

/**
 * @param {Point} from
 * @param {Point} direction
 * @param {number} metres
 * @returns {Point}
 */
export function along(from, direction, metres) {
  return { x: from.x + direction.x * metres, y: from.y + direction.y * metres, z: from.z + direction.z * metres };
}

/**
 * What is under the crosshair.
 * @param {World} world
 * @param {number} self
 * @param {Point} eye
 * @param {Point} direction
 * @returns {Target}
 */
export function aim(world, self, eye, direction) {
  const { metres, ...target } = firstBlock(world, eye, direction);
  const others = world.near(eye, 2 * STRIKE_REACH, "Health").filter((person) => person !== self);
  for (let out = 0; out < Math.min(metres, STRIKE_REACH); out += 0.1) {
    const person = others.find((other) => touches(world.get(other, "Position"), along(eye, direction, out), 0.1));
    if (person && world.get(person, "Health").points > 0) return { person };
  }
  return target;
}

/**
 * Goes from cell to cell, each time through the nearest face.
 * @param {World} world
 * @param {Point} eye
 * @param {Point} direction
 * @returns {Target & { metres: number }}
 */
function firstBlock(world, eye, direction) {
  let before = { x: Math.floor(eye.x), y: Math.floor(eye.y), z: Math.floor(eye.z) };
  for (;;) {
    const exits = AXES.map((axis) =>
      direction[axis] ? (before[axis] + (direction[axis] > 0 ? 1 : 0) - eye[axis]) / direction[axis] : BLOCK_REACH,
    );
    const metres = Math.min(...exits);
    if (metres >= BLOCK_REACH) return { metres };
    const axis = AXES[exits.indexOf(metres)];
    const block = { ...before, [axis]: before[axis] + Math.sign(direction[axis]) };
    if (solid(world.cell(LAND, block.x, block.y, block.z))) return { metres, block, before };
    before = block;
  }
}
