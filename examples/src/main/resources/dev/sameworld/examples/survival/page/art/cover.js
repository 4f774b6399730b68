// The ground cover, from the tiles of the terrain package. A tile starts with 24 rows of 24 letters, one for each cell.

import { penOf } from "../panels.js";
import { noise, patch } from "./shapes.js";

const CELLS = 24;
const CELL_METRES = 2;
const REACH_METRES = 96;
const PIXELS_TO_A_METRE = 8;

export const [MOSS, MEADOW, HEATHER, GRAVEL, TRAIL] = "%,*o=";

/** From the bottom up, over the season's grass. */
const COLOURS = new Map([
  [MOSS, "#2f7a48"],
  [MEADOW, "#c9c86a"],
  [HEATHER, "#93809c"],
  [GRAVEL, "#a3a49a"],
  [TRAIL, "#d2b57f"],
]);

export class Cover {
  #picture = document.createElement("canvas");
  /** @type {Map<string, string[]>} */
  #rows;

  /** @param {Map<string, string>} tiles each one's text, by path */
  constructor(tiles) {
    this.#rows = new Map(Array.from(tiles, ([path, text]) => [path, text.split("\n", CELLS)]));
    this.#picture.width = this.#picture.height = 2 * REACH_METRES * PIXELS_TO_A_METRE;
    const pen = penOf(this.#picture);
    pen.scale(PIXELS_TO_A_METRE, PIXELS_TO_A_METRE);
    pen.translate(REACH_METRES, REACH_METRES);
    for (const [letter, colour] of COLOURS) {
      for (let y = CELL_METRES / 2 - REACH_METRES; y < REACH_METRES; y += CELL_METRES) {
        for (let x = CELL_METRES / 2 - REACH_METRES; x < REACH_METRES; x += CELL_METRES) {
          const radius = letter === TRAIL ? 1.3 : 1.55 + 0.4 * noise(x, y);
          if (this.at(x, y) === letter) patch(pen, colour, x, y, radius, 1000 * noise(x, y, 1), 0.06);
        }
      }
    }
  }

  /** @type {(x: number, y: number) => string | undefined} */
  at(x, y) {
    const [across, down] = [x, y].map((metres) => Math.floor(metres / CELL_METRES));
    const [column, row] = [across, down].map((cell) => Math.floor(cell / CELLS));
    return this.#rows.get(`tiles/${column}_${row}.txt`)?.[down - row * CELLS]?.[across - column * CELLS];
  }

  /** @type {(pen: import("./shapes.js").Pen, strength: number) => void} */
  draw(pen, strength) {
    pen.globalAlpha = strength;
    pen.drawImage(this.#picture, -REACH_METRES, -REACH_METRES, 2 * REACH_METRES, 2 * REACH_METRES);
    pen.globalAlpha = 1;
  }
}
