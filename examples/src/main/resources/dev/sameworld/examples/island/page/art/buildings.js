import { at, face, HUES, hsl, oval, shape, slab } from "./brush.js";

/** @import { Pen } from "./brush.js" */
/** @typedef {{ wall: string, shade: string, roof: string, trim: string, glass: string, mood: number }} Style */
/** @typedef {(pen: Pen, style: Style) => void} Building */

export const BUILDING_SIZE = { halfWidth: 6.5, height: 15.5 };

const WHITE = "#fffaf0";

/** @type {(pen: Pen, glass: string, x: number, y: number) => void} */
function pane(pen, glass, x, y) {
  at(pen, x, y, 1, () => {
    slab(pen, WHITE, -1.15, -1.25, 2.3, 2.5, 0.35);
    slab(pen, glass, -0.9, -1, 1.8, 2, 0.2);
    shape(pen, WHITE, "M0 -1v2M-.9 0h1.8", 0.16);
  });
}

/** @type {Building} */
function cottage(pen, { wall, shade, roof, trim, glass, mood }) {
  slab(pen, "#b9776a", 3, -14, 1.5, 4, 0.2);
  slab(pen, wall, -5.6, -7, 11.2, 7);
  slab(pen, shade, -5.6, -6.6, 11.2, 0.9);
  shape(pen, roof, "M-6.8 -6.4L-5 -12.4H5L6.8 -6.4z");
  shape(pen, trim, "M-6.7 -6.4H6.7M-5 -12.4H5", 0.5);
  shape(pen, "#ffffff30", "M-6 -8H6M-5.5 -9.5H5.5M-5.1 -11H5.1", 0.16);
  shape(pen, wall, "M-2.4 -6V-9L0 -11.2L2.4 -9V-6z");
  shape(pen, trim, "M-2.9 -8.6L0 -11.3L2.9 -8.6", 0.6);
  face(pen, mood, 0, -7.9, 1.5);
  for (const x of [-3.5, 3.5]) {
    pane(pen, glass, x, -3.4);
    slab(pen, trim, x - 1.3, -2.2, 2.6, 0.6, 0.2);
  }
}

/** @type {Building} */
function shop(pen, { wall, shade, roof, trim, glass, mood }) {
  slab(pen, trim, -5.6, -13, 11.2, 3, 0.3);
  slab(pen, shade, -5, -12.5, 10, 2);
  shape(pen, wall, "M-5.8 0V-10.5H-3Q0 -14 3 -10.5H5.8V0z");
  shape(pen, roof, "M-5.9 -10.5H-3Q0 -14 3 -10.5H5.9", 0.6);
  face(pen, mood, 0, -9.3, 1.7);
  for (const x of [-3.6, 3.6]) {
    slab(pen, WHITE, x - 1.7, -4.6, 3.4, 3.5, 0.3);
    slab(pen, glass, x - 1.45, -4.4, 2.9, 3.05, 0.2);
  }
  for (let stripe = 0; stripe < 9; stripe++) {
    slab(pen, stripe % 2 ? WHITE : roof, -6.3 + 1.4 * stripe, -6.9, 1.42, 2.5, [0, 0, 0.7, 0.7]);
  }
}

/** @type {Building} */
function tower(pen, { wall, shade, roof, trim, glass, mood }) {
  slab(pen, shade, -5.6, -4.4, 11.2, 4.4);
  shape(pen, trim, "M-6.3 -4L-5 -7H5L6.3 -4z");
  shape(pen, WHITE, "M-3.2 0L-2.3 -11H2.3L3.2 0z");
  shape(pen, roof, "M-2.84 -4.4L-2.68 -6.4H2.68L2.84 -4.4z");
  slab(pen, glass, -1.6, -13.2, 3.2, 2.4);
  shape(pen, wall, "M-1.6 -13v2M0 -13v2M1.6 -13v2", 0.25);
  slab(pen, trim, -3, -11.3, 6, 0.7, 0.3);
  shape(pen, roof, "M-2.4 -13Q-2 -14.6 0 -15.4Q2 -14.6 2.4 -13z");
  face(pen, mood, 0, -8.6, 1.5);
  for (const x of [-4.4, 4.4]) oval(pen, glass, x, -2.2, 0.7);
}

/** @type {Building} */
function roundhouse(pen, { wall, shade, roof, trim, glass, mood }) {
  shape(pen, wall, "M-5.6 0Q-6 -4 -4.8 -7.5H4.8Q6 -4 5.6 0z");
  oval(pen, shade, 0, -6.6, 5.1, 1.2);
  shape(pen, trim, "M0 -13v-2.3", 0.2);
  shape(pen, "#ffd45e", "M0 -15.4l2 .6l-2 .6z");
  shape(pen, roof, "M-6.8 -7Q-6 -13.2 0 -13.3Q6 -13.2 6.8 -7Q0 -5 -6.8 -7");
  shape(pen, trim, "M-6.7 -7Q0 -5.1 6.7 -7", 0.5);
  for (const x of [-4.3, 4.3]) oval(pen, "#ffffff70", x, -8.9, 0.9, 0.7, x / 5);
  oval(pen, WHITE, 0, -9.5, 2.2, 2);
  face(pen, mood, 0, -9.7, 1.55);
  for (const x of [-3.5, 3.5]) {
    oval(pen, WHITE, x, -3.1, 1.25);
    oval(pen, glass, x, -3.1, 1);
  }
}

/** @type {(pen: Pen, look: import("../rules/clicks.js").Look, lit: boolean) => void} */
export function drawBuilding(pen, { variant, colour, mood }, lit) {
  const hue = HUES[colour];
  const [wall, shade, roof, trim] = [hsl(hue, 62, 90), hsl(hue, 40, 79), hsl(hue, 56, 58), hsl(hue, 44, 44)];
  const glass = lit ? "#ffe066" : "#8fd0e8";
  [cottage, shop, tower, roundhouse][variant](pen, { wall, shade, roof, trim, glass, mood });
  slab(pen, WHITE, -1.45, -4.2, 2.9, 4.2, [1.45, 1.45, 0, 0]);
  slab(pen, "#a56a45", -1.15, -3.9, 2.3, 3.9, [1.15, 1.15, 0, 0]);
  oval(pen, "#ffd45e", 0.65, -1.8, 0.17);
}
