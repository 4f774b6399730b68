import { cellAt, HALF_WIDTH, HEIGHT, LAND, solid, WATER } from "./blocks.js";

/** @import { World } from "/sameworld/index.js" */
/** @import { Point } from "./blocks.js" */

/** @typedef {{ x: number, z: number, jump: boolean }} Wish metres a second along the ground */

const GRAVITY = 28;
const JUMP_SPEED = 8.6;
const FASTEST_FALL = 45;
/** Short enough that the fastest fall passes through no block. */
const LONGEST_STEP_SECONDS = 1 / 120;
const SKIN = 0.001;

/** The player's own physics. The position is in the world, where the server may change it too; only the speed is here. */
export class Body {
  #speed = { x: 0, y: 0, z: 0 };
  #grounded = false;
  #againstWall = false;

  /**
   * @param {World} world
   * @param {Point} from
   * @param {Wish} wish
   * @param {number} seconds
   * @returns {Point}
   */
  move(world, from, wish, seconds) {
    const here = cellsAround(world, from);
    // Nobody falls through land that has yet to arrive, and whoever has been built over climbs out.
    if (here.includes(undefined)) return from;
    if (here.some(solid)) return { ...from, y: Math.floor(from.y) + 1 };
    const at = { ...from };
    const steps = Math.ceil(seconds / LONGEST_STEP_SECONDS);
    for (let i = 0; i < steps; i++) this.#step(world, at, wish, seconds / steps);
    return at;
  }

  /**
   * @param {Point} at
   * @param {Point} blow where it came from
   */
  knockBack(at, blow) {
    const away = Math.atan2(at.z - blow.z, at.x - blow.x);
    this.#speed = { x: 9 * Math.cos(away), y: 6, z: 9 * Math.sin(away) };
  }

  /**
   * @param {World} world
   * @param {Point} at
   * @param {Wish} wish
   * @param {number} seconds
   */
  #step(world, at, wish, seconds) {
    const speed = this.#speed;
    const swimming = cellAt(world, { ...at, y: at.y + 0.4 }) === WATER;
    const grip = (this.#grounded ? 16 : 5) * seconds;
    const pace = swimming ? 0.6 : 1;
    speed.x += (wish.x * pace - speed.x) * grip;
    speed.z += (wish.z * pace - speed.z) * grip;
    if (wish.jump && (this.#grounded || (swimming && this.#againstWall))) speed.y = JUMP_SPEED;
    else if (swimming) speed.y += ((wish.jump ? 3.5 : -1.5) - speed.y) * 5 * seconds;
    else speed.y = Math.max(-FASTEST_FALL, speed.y - GRAVITY * seconds);

    const falling = speed.y < 0;
    this.#grounded = this.#slide(world, at, "y", seconds) && falling;
    const stoppedAlongX = this.#slide(world, at, "x", seconds);
    this.#againstWall = this.#slide(world, at, "z", seconds) || stoppedAlongX;
  }

  /**
   * @param {World} world
   * @param {Point} at
   * @param {keyof Point} axis
   * @param {number} seconds
   * @returns {boolean} whether a block stopped it
   */
  #slide(world, at, axis, seconds) {
    const before = at[axis];
    const speed = this.#speed[axis];
    // Or else a body at rest would creep for ever, and be sent every tick.
    if (Math.abs(speed) < 0.01) return false;
    at[axis] += speed * seconds;
    if (!cellsAround(world, at).some((cell) => cell === undefined || solid(cell))) return false;
    at[axis] = axis === "y" && speed < 0 ? Math.floor(before + SKIN) : before;
    this.#speed[axis] = 0;
    return true;
  }
}

/**
 * @param {World} world
 * @param {Point} feet
 */
function cellsAround(world, feet) {
  const cells = [];
  for (let x = Math.floor(feet.x - HALF_WIDTH); x < feet.x + HALF_WIDTH; x++) {
    for (let y = Math.floor(feet.y + SKIN); y < feet.y + HEIGHT; y++) {
      for (let z = Math.floor(feet.z - HALF_WIDTH); z < feet.z + HALF_WIDTH; z++) cells.push(world.cell(LAND, x, y, z));
    }
  }
  return cells;
}
