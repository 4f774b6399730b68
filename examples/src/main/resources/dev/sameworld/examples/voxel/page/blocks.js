export const LAND = "land";

/** A cell holds a place in this list, as in Block.java. */
export const BLOCKS = ["AIR", "WATER", "GRASS", "DIRT", "STONE", "SAND", "LOG", "LEAVES", "PLANKS", "BRICK", "SNOW"];
export const AIR = 0;
export const WATER = 1;

/** @typedef {{ x: number, y: number, z: number }} Point */

export const HALF_WIDTH = 0.3;
export const HEIGHT = 1.8;
export const EYE_HEIGHT = 1.62;

/** @param {number | undefined} cell */
export function solid(cell) {
  return cell !== undefined && cell > WATER;
}

/**
 * @param {import("/sameworld/index.js").World} world
 * @param {Point} point
 */
export function cellAt(world, { x, y, z }) {
  return world.cell(LAND, Math.floor(x), Math.floor(y), Math.floor(z));
}

/**
 * Whether a person's box meets a cube that reaches this far from its middle.
 * @param {Point} feet
 * @param {Point} middle
 * @param {number} half
 */
export function touches(feet, middle, half) {
  return (
    Math.abs(feet.x - middle.x) < HALF_WIDTH + half &&
    Math.abs(feet.z - middle.z) < HALF_WIDTH + half &&
    feet.y < middle.y + half &&
    feet.y + HEIGHT > middle.y - half
  );
}
