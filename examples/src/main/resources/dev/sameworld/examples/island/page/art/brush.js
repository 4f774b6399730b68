// Art is drawn in units, with 0, 0 where the thing stands and y negative above the ground.

import { TURN } from "../map.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#33304a";

/** The hues of a look's six colours. */
export const HUES = [138, 42, 8, 330, 268, 200];

/** @type {(hue: number, saturation: number, lightness: number) => string} */
export const hsl = (hue, saturation, lightness) => `hsl(${hue} ${saturation}% ${lightness}%)`;

/** @type {(pen: Pen, colour: string, x: number, y: number, radiusX: number, radiusY?: number, angle?: number) => void} */
export function oval(pen, colour, x, y, radiusX, radiusY = radiusX, angle = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, radiusX, radiusY, angle, 0, TURN);
  pen.fill();
}

/** @type {(pen: Pen, colour: string, x: number, y: number, width: number, height: number, rounding?: number | number[]) => void} */
export function slab(pen, colour, x, y, width, height, rounding = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, rounding);
  pen.fill();
}

/** @type {Map<string, Path2D>} */
const paths = new Map();

/** Fills an SVG path, or strokes it if given a width. Paths are kept, so give only constants. @type {(pen: Pen, colour: string, svg: string, width?: number) => void} */
export function shape(pen, colour, svg, width) {
  const path = paths.get(svg) ?? new Path2D(svg);
  paths.set(svg, path);
  if (width) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
    pen.stroke(path);
  } else {
    pen.fillStyle = colour;
    pen.fill(path);
  }
}

/** Draws with the origin moved and scaled. @type {(pen: Pen, x: number, y: number, scale: number, draw: () => void) => void} */
export function at(pen, x, y, scale, draw) {
  pen.save();
  pen.translate(x, y);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

/** Lowers what is drawn next into the ground or the sea. @type {(pen: Pen, depth: number) => void} */
export function sink(pen, depth) {
  pen.beginPath();
  pen.rect(-9, -20, 18, 20.2);
  pen.clip();
  pen.translate(0, depth);
}

/** A face about two units wide: happy, surprised, sleepy or cross. @type {(pen: Pen, mood: number, x: number, y: number, scale: number) => void} */
export function face(pen, mood, x, y, scale) {
  at(pen, x, y, scale, () => {
    for (const side of [-1, 1]) {
      oval(pen, "#ff7a8a66", 0.82 * side, 0.28, 0.24, 0.16);
      if (mood !== 2) oval(pen, INK, 0.45 * side, -0.08, 0.13, mood === 1 ? 0.22 : 0.17);
    }
    if (mood === 0) shape(pen, INK, "M-.28 .28Q0 .62 .28 .28", 0.12);
    if (mood === 1) oval(pen, INK, 0, 0.45, 0.15, 0.2);
    if (mood === 2) shape(pen, INK, "M-.65 -.05q.2 .2 .4 0M.25 -.05q.2 .2 .4 0M-.1 .45h.2", 0.11);
    if (mood === 3) shape(pen, INK, "M-.7 -.48l.45 .18M.7 -.48l-.45 .18M-.24 .52Q0 .3 .24 .52", 0.11);
  });
}
