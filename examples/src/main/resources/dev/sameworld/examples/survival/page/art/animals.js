import { disc, line, polygon, shadow } from "./shapes.js";

/** @typedef {import("./shapes.js").Pen} Pen */

/** Each faces east. @type {Record<string, (pen: Pen, stride: number) => void>} */
const ANIMALS = {
  HARE(pen, stride) {
    shadow(pen, 0.32);
    pen.translate(0, -0.25 * Math.abs(stride));
    disc(pen, "#fbf6ec", -0.3, -0.22, 0.09);
    disc(pen, "#c4a37c", 0, -0.2, 0.3, 0.2, -0.2);
    for (const x of [0.13, 0.24]) disc(pen, "#ad8a63", x, -0.62, 0.05, 0.18, x - 0.4);
    disc(pen, "#cdb08b", 0.26, -0.38, 0.15, 0.125);
    disc(pen, "#2a201c", 0.31, -0.41, 0.025);
  },

  DEER(pen, stride) {
    shadow(pen, 0.65);
    legs(pen, "#7c5433", 0.08, 0.7, stride);
    disc(pen, "#fbf6ec", -0.58, -0.92, 0.1, 0.13);
    disc(pen, "#b57d4b", 0, -0.8, 0.58, 0.27);
    for (const x of [-0.3, -0.08, 0.14]) disc(pen, "#ecd5b0", x, -0.9 + Math.abs(x) * 0.15, 0.04);
    line(pen, "#b57d4b", 0.22, 0.42, -0.88, 0.6, -1.3);
    line(pen, "#eadcc0", 0.045, 0.58, -1.45, 0.48, -1.7, 0.3, -1.82, 0.48, -1.7, 0.56, -1.93);
    disc(pen, "#c08a56", 0.7, -1.36, 0.22, 0.13, 0.3);
    disc(pen, "#2a201c", 0.7, -1.4, 0.028);
  },

  WOLF(pen, stride) {
    shadow(pen, 0.65);
    legs(pen, "#4d535c", 0.11, 0.45, stride);
    line(pen, "#5b626c", 0.17, -0.48, -0.62, -0.75, -0.55, -0.92, -0.38 - 0.1 * stride);
    disc(pen, "#6d747e", 0, -0.57, 0.56, 0.23);
    disc(pen, "#9aa1aa", 0.38, -0.6, 0.25, 0.29);
    polygon(pen, "#6d747e", 0.38, -0.8, 0.44, -1.16, 0.58, -0.97, 0.72, -0.93, 1.02, -0.76, 0.97, -0.66, 0.55, -0.6);
    disc(pen, "#ffdf5e", 0.7, -0.84, 0.04);
  },
};

/** @type {(pen: Pen, species: string, stride: number) => void} */
export function drawAnimal(pen, species, stride) {
  (ANIMALS[species] ?? ANIMALS.DEER)(pen, stride);
}

/** @type {(pen: Pen, colour: string, width: number, height: number, stride: number) => void} */
function legs(pen, colour, width, height, stride) {
  for (const [i, x] of [-0.42, -0.28, 0.26, 0.4].entries())
    line(pen, colour, width, x, -height, x + (i % 2 ? 0.2 : -0.2) * stride, 0);
}
