import { TURN } from "../map.js";
import { at, face, HUES, hsl, oval, shape, slab } from "./brush.js";

/** @import { Pen } from "./brush.js" */
/** @typedef {(pen: Pen, tones: string[], mood: number) => void} Plant */

export const PLANT_SIZE = { halfWidth: 3, height: 9 };

const BARK = "#96623f";

/** @type {Plant} */
function tree(pen, [dark, middle, light], mood) {
  shape(pen, BARK, "M-.9 0Q-.4 -1 -.5 -4h1Q.4 -1 .9 0Q0 .4 -.9 0");
  for (const x of [-1.8, 0, 1.8]) oval(pen, dark, x, -4.5 + (x ? 0 : 0.4), 1.8);
  for (const x of [-1.7, 1.6]) oval(pen, middle, x, -5.3, 1.7);
  oval(pen, middle, 0, -6.2, 2.6, 2.7);
  oval(pen, light, -1, -7.5, 1, 0.6, -0.6);
  oval(pen, light, -2.4, -5.9, 0.45, 0.3, -0.9);
  face(pen, mood, 0, -5.4, 1.15);
}

/** @type {Plant} */
function palm(pen, [dark, middle, light], mood) {
  shape(pen, "#c4925e", "M0 -.3Q-.9 -3.5 0 -6.5", 1);
  shape(pen, BARK, "M-.55 -1.2h.6M-.75 -2.4h.6M-.75 -3.6h.6M-.65 -4.8h.6", 0.14);
  for (const [i, angle] of [0.55, -0.1, -0.8].entries()) {
    for (const side of [-1, 1]) {
      at(pen, 0, -6.8, 1, () => {
        pen.scale(side, 1);
        pen.rotate(angle);
        shape(pen, [dark, middle, light][i], "M0 0Q2 -1.9 4.1 .5Q2 -.1 0 .5");
      });
    }
  }
  oval(pen, "#d9a66c", 0, -6.3, 1.1);
  face(pen, mood, 0, -6.35, 0.85);
}

/** @type {Plant} */
function pine(pen, tones, mood) {
  slab(pen, BARK, -0.5, -2, 1, 2.1, 0.3);
  for (const [tier, tone] of tones.entries()) {
    at(pen, 0, -1.6 - 2.3 * tier, 1 - 0.24 * tier, () =>
      shape(pen, tone, "M0 -5.4Q1.2 -2.2 3.1 -.5Q3.2 .5 0 .5Q-3.2 .5 -3.1 -.5Q-1.2 -2.2 0 -5.4"),
    );
  }
  face(pen, mood, 0, -4.55, 1);
}

/** @type {Plant} */
function bloom(pen, [, middle, light], mood) {
  shape(pen, "#3f9457", "M0 -.1Q.5 -3 0 -6", 0.45);
  shape(pen, "#52ad66", "M.1 -1Q2.4 -1 2.7 -3.2Q.5 -3.2 .1 -1M.1 -.5Q-2.2 -.5 -2.5 -2.5Q-.3 -2.5 .1 -.5");
  for (let petal = 0; petal < 10; petal++) {
    const angle = (TURN * ((2 * petal) % 10) + (petal < 5 ? 0 : TURN)) / 10;
    oval(pen, petal < 5 ? middle : light, 1.7 * Math.cos(angle), -6.2 + 1.7 * Math.sin(angle), 1.1, 0.68, angle);
  }
  oval(pen, "#ffeaa0", 0, -6.2, 1.3);
  face(pen, mood, 0, -6.3, 1);
}

/** @type {(pen: Pen, look: import("../rules/clicks.js").Look) => void} */
export function drawPlant(pen, { variant, colour, mood }) {
  const hue = HUES[colour];
  const [saturation, lightness] = colour === 0 ? [46, 45] : [74, 66];
  const tones = [-9, 0, 9].map((shift) => hsl(hue + shift / 2, saturation, lightness + shift));
  [tree, palm, pine, bloom][variant](pen, tones, mood);
}
