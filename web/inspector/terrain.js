// The chunks that the room has loaded, as a shaded picture under the map. The engine knows no cell's colour, so each value gets a tint.

/** @import { Relief } from "./answers.js" */
/** @import { Camera } from "./camera.js" */

/** @type {[number, number, number][]} */
const TINTS = [
  [66, 72, 84],
  [42, 78, 58],
  [80, 64, 48],
  [88, 84, 56],
  [38, 66, 96],
  [74, 56, 84],
  [36, 80, 82],
  [88, 54, 58],
];

export class Terrain {
  #relief;
  #picture;

  /** @param {Relief} relief */
  constructor(relief) {
    const { values, heights, columns, step } = relief;
    const image = new ImageData(columns, values.length / columns);
    values.forEach((value, spot) => {
      if (value === 0) return;
      const before = values[spot - columns - 1] ? spot - columns - 1 : spot;
      const slope = ((heights[spot] ?? 0) - (heights[before] ?? 0)) / step;
      const light = 1 + 0.3 * Math.tanh(slope / 2);
      image.data.set([...(TINTS[(value - 1) % TINTS.length] ?? []).map((part) => part * light), 255], 4 * spot);
    });
    this.#relief = relief;
    this.#picture = new OffscreenCanvas(image.width, image.height);
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    const { left, top, step } = this.#relief;
    pen.imageSmoothingEnabled = false;
    camera.paint(pen, this.#picture, [left, top, left + this.#picture.width * step, top + this.#picture.height * step]);
    pen.imageSmoothingEnabled = true;
  }
}
