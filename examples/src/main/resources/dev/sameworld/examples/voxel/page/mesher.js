// Turns a chunk into the faces that can be seen, each corner darkened by the blocks around it.

import { BufferAttribute, BufferGeometry } from "three";
import { AIR, LAND, WATER } from "./blocks.js";
import { COLUMNS, ROWS, speck } from "./textures.js";

/** @import { Chunk, World } from "/sameworld/index.js" */

export const SIZE = 32;
const PADDED = SIZE + 2;
/** In a chunk that has not arrived. No face is drawn towards it. */
const UNKNOWN = 255;
const CORNER_LIGHT = [1, 0.56, 0.4, 0.28];
/** Keeps a tile's neighbours in the atlas from showing at its edges. */
const INSET = 0.004;

/** @type {(step: number[]) => number} */
const offsetOf = ([x, y, z]) => x + PADDED * (y + PADDED * z);

/** `right` and `up` are as seen from outside. */
const FACES = [
  { out: [1, 0, 0], right: [0, 0, -1], up: [0, 1, 0], row: 0, light: 0.78 },
  { out: [-1, 0, 0], right: [0, 0, 1], up: [0, 1, 0], row: 0, light: 0.56 },
  { out: [0, 0, 1], right: [1, 0, 0], up: [0, 1, 0], row: 0, light: 0.68 },
  { out: [0, 0, -1], right: [-1, 0, 0], up: [0, 1, 0], row: 0, light: 0.6 },
  { out: [0, 1, 0], right: [1, 0, 0], up: [0, 0, -1], row: 1, light: 1 },
  { out: [0, -1, 0], right: [1, 0, 0], up: [0, 0, 1], row: 2, light: 0.42 },
].map(({ out, right, up, row, light }) => ({
  ahead: offsetOf(out),
  light,
  corners: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => ({
    at: out.map((_, axis) => (1 + out[axis] + u * right[axis] + v * up[axis]) / 2),
    beside: u * offsetOf(right),
    above: v * offsetOf(up),
    u: 0.5 + u * (0.5 - INSET),
    v: 1 - (row + 0.5 - v * (0.5 - INSET)) / ROWS,
  })),
}));

/** The chunk, inside one layer of its neighbours' cells. */
const cells = new Uint8Array(PADDED ** 3);

/**
 * @param {World} world
 * @param {Chunk} chunk
 * @returns {(BufferGeometry | undefined)[]} the ground and the water, from the chunk's corner
 */
export function mesh(world, chunk) {
  if (chunk.uniform && chunk.cell(chunk.minX, chunk.minY, chunk.minZ) === AIR) return [];
  gather(world, chunk);
  const [ground, water] = [new Quads(), new Quads()];
  for (let z = 0; z < SIZE; z++) {
    for (let y = 0; y < SIZE; y++) {
      for (let x = 0, i = offsetOf([1, y + 1, z + 1]); x < SIZE; x++, i++) {
        const cell = cells[i];
        if (cell === AIR) continue;
        for (const face of FACES) {
          const next = cells[i + face.ahead];
          if (next <= WATER && next !== cell) (cell === WATER ? water : ground).add(face, x, y, z, i);
        }
      }
    }
  }
  return [ground.finish(), water.finish()];
}

/**
 * @param {World} world
 * @param {Chunk} chunk
 */
function gather(world, { minX, minY, minZ }) {
  for (let n = 0; n < 27; n++) {
    const [dx, dy, dz] = [n % 3, Math.floor(n / 3) % 3, Math.floor(n / 9)].map((side) => (side - 1) * SIZE);
    const other = world.chunkAt(LAND, minX + dx, minY + dy, minZ + dz);
    const source = other?.uniform ? undefined : other?.cells;
    const only = other?.cell(other.minX, other.minY, other.minZ) ?? UNKNOWN;
    for (let z = Math.max(-1, dz); z < Math.min(SIZE + 1, dz + SIZE); z++) {
      for (let y = Math.max(-1, dy); y < Math.min(SIZE + 1, dy + SIZE); y++) {
        const [to, from] = [offsetOf([1, y + 1, z + 1]), SIZE * (y - dy + SIZE * (z - dz)) - dx];
        for (let x = Math.max(-1, dx); x < Math.min(SIZE + 1, dx + SIZE); x++) {
          cells[to + x] = source ? source[from + x] : only;
        }
      }
    }
  }
}

/** @param {number} index */
function shades(index) {
  return cells[index] > WATER && cells[index] !== UNKNOWN ? 1 : 0;
}

class Quads {
  /** @type {Record<"position" | "uv" | "color" | "index", number[]>} */
  #lists = { position: [], uv: [], color: [], index: [] };

  /**
   * @param {typeof FACES[number]} face
   * @param {number} x
   * @param {number} y
   * @param {number} z
   * @param {number} i the cell's index
   */
  add({ ahead, light, corners }, x, y, z, i) {
    const { position, uv, color, index } = this.#lists;
    const first = position.length / 3;
    const tint = 255 * light * (cells[i] === WATER ? 1 : 1 - 0.1 * speck(x + 7 * y, z));
    let slant = 0;
    for (const { at, beside, above, u, v } of corners) {
      const sides = shades(i + ahead + beside) + shades(i + ahead + above);
      const shade = cells[i] === WATER ? 0 : sides === 2 ? 3 : sides + shades(i + ahead + beside + above);
      const grey = tint * CORNER_LIGHT[shade];
      position.push(x + at[0], y + at[1], z + at[2]);
      uv.push((cells[i] + u) / COLUMNS, v);
      color.push(grey, grey, grey);
      slant = shade - slant;
    }
    // The cut goes between the two lighter corners, or a dark one would streak across the face.
    if (slant >= 0) index.push(first, first + 1, first + 2, first, first + 2, first + 3);
    else index.push(first + 1, first + 2, first + 3, first + 1, first + 3, first);
  }

  finish() {
    const { position, uv, color, index } = this.#lists;
    if (index.length === 0) return undefined;
    return new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Float32Array(position), 3))
      .setAttribute("uv", new BufferAttribute(new Float32Array(uv), 2))
      .setAttribute("color", new BufferAttribute(new Uint8Array(color), 3, true))
      .setIndex(index);
  }
}
