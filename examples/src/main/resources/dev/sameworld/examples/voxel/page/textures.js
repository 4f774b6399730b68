import { BLOCKS } from "./blocks.js";

/** @typedef {(x: number, y: number) => number[]} Paint gives red, green and blue */

export const TILE = 16;
/** The atlas has a column for each block, and rows for its side, top and bottom. Both counts are powers of two. */
export const COLUMNS = 16;
export const ROWS = 4;

/**
 * From 0 to 1.
 * @param {number} x
 * @param {number} y
 */
export function speck(x, y) {
  return Math.abs(Math.sin(x * 127.1 + y * 311.7) * 43758.5453) % 1;
}

/** @type {(colour: number, light: number) => number[]} */
const lit = (colour, light) => [16, 8, 0].map((shift) => ((colour >> shift) & 255) * light);
/** @type {(colour: number, roughness: number, grain?: number) => Paint} */
const rough =
  (colour, roughness, grain = 1) =>
  (x, y) =>
    lit(colour, 1 + roughness * (speck(Math.floor(x / grain), y) - 0.5));

const grass = rough(0x74b84c, 0.16);
const dirt = rough(0x946a45, 0.22);

/** @type {Record<string, Paint[]>} the side, and the top and bottom if they differ */
const PAINTS = {
  WATER: [rough(0x3f8fd6, 0.08, 5)],
  GRASS: [(x, y) => (y < 3 + 3 * speck(x, 0) ? grass : dirt)(x, y), grass, dirt],
  DIRT: [dirt],
  STONE: [rough(0x94979e, 0.2, 3)],
  SAND: [rough(0xe8d9a4, 0.1)],
  LOG: [
    (x, y) => rough(0x6f5033, 0.35, 6)(y + 3 * x, x),
    (x, y) => lit(0xb98f58, Math.floor(Math.hypot(x - 7.5, y - 7.5)) % 3 ? 1 : 0.8),
  ],
  LEAVES: [rough(0x44913f, 0.45, 2)],
  PLANKS: [(x, y) => (y % 4 === 3 ? lit(0x8d6a3c, 1) : rough(0xc59b5e, 0.14, 6)(x + 5 * y, y))],
  BRICK: [(x, y) => (y % 4 === 3 || (x + (y & 4)) % 8 === 7 ? lit(0xd6cabb, 1) : rough(0xb4543f, 0.18)(x, y))],
  SNOW: [rough(0xf0f5fa, 0.05)],
};

export const atlas = document.createElement("canvas");
atlas.width = COLUMNS * TILE;
atlas.height = ROWS * TILE;

const pixels = new ImageData(atlas.width, atlas.height);
for (const [name, [side, top = side, bottom = top]] of Object.entries(PAINTS)) {
  [side, top, bottom].forEach((paint, row) => {
    for (let i = 0; i < TILE * TILE; i++) {
      const [x, y] = [i % TILE, Math.floor(i / TILE)];
      pixels.data.set([...paint(x, y), 255], 4 * ((row * TILE + y) * atlas.width + BLOCKS.indexOf(name) * TILE + x));
    }
  });
}
atlas.getContext("2d")?.putImageData(pixels, 0, 0);
