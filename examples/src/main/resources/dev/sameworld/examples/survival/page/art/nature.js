// Resource nodes and crags.

import { disc, line, noise, polygon, shadow } from "./shapes.js";

/** @typedef {import("./shapes.js").Pen} Pen */
/** @typedef {{ left: number, seed: number, time: number, shake: number, hidesAvatar: boolean, season: string }} Growth */

/** Dark, middle and light. @type {Record<string, string[]>} */
const LEAVES = {
  SPRING: ["#3f8446", "#58a052", "#7dbd68"],
  SUMMER: ["#2f7140", "#438c48", "#66a955"],
  AUTUMN: ["#b0562a", "#d47d32", "#eaa848"],
  WINTER: ["#8fa3a8", "#c3d3d8", "#f1f6f8"],
};

/** @type {Record<string, (pen: Pen, growth: Growth) => void>} */
const RESOURCES = {
  tree(pen, { left, seed, time, hidesAvatar, season }) {
    shadow(pen, left > 0 ? 1.25 : 0.5);
    const top = left > 0 ? -1.6 : -0.35;
    polygon(pen, "#74502f", -0.36, 0.12, -0.2, -0.3, -0.17, top, 0.17, top, 0.2, -0.3, 0.36, 0.12, 0, 0.2);
    polygon(pen, "#5c3e24", 0.05, 0.18, 0.06, top, 0.17, top, 0.2, -0.3, 0.36, 0.12);
    if (left === 0) return disc(pen, "#dcb887", 0, top, 0.21, 0.11);
    if (hidesAvatar) pen.globalAlpha = 0.4;
    const size = (0.72 + 0.07 * left) * (0.9 + 0.25 * noise(seed));
    pen.transform(size, 0, 0.025 * Math.sin(time * 1.1 + seed), size, 0, -0.9);
    if (noise(seed, 1) < 0.4) return drawNeedles(pen, season === "WINTER");
    const [dark, middle, light] = LEAVES[season] ?? LEAVES.SUMMER;
    for (const x of [-0.7, 0.7, 0]) disc(pen, dark, x, x ? -0.85 : -0.65, 0.8, 0.72);
    for (const x of [-0.55, 0.5, 0]) disc(pen, middle, x - 0.05, x ? -1.25 : -1.8, 0.78, 0.72);
    disc(pen, light, -0.3, -1.95, 0.42, 0.33, -0.4);
    disc(pen, light, -0.82, -1.35, 0.26, 0.2, -0.6);
  },

  boulder(pen, { left, seed }) {
    shadow(pen, 0.95);
    if (left > 0) drawRock(pen, 0.58 + 0.07 * left, 0.5 + 0.14 * left, seed);
    for (let i = 0; i < (left > 0 ? 2 : 7); i++) {
      disc(
        pen,
        i % 2 ? "#8b9296" : "#a9afb1",
        Math.cos(i * 2.4 + 0.6) * 0.6,
        Math.sin(i * 2.4 + 0.6) * 0.35 + 0.15,
        0.19,
        0.13,
      );
    }
  },

  bush(pen, { left, seed }) {
    shadow(pen, 0.75);
    for (const x of [-0.32, 0.32]) disc(pen, "#2f6d3e", x, -0.22, 0.42, 0.38);
    disc(pen, "#3f8548", 0, -0.48, 0.48, 0.42);
    disc(pen, "#5a9f55", -0.14, -0.66, 0.2, 0.14, -0.4);
    for (let i = 0; i < 3 * left; i++) {
      const [x, y] = [
        Math.cos(i * 2.4 + seed) * 0.17 * Math.sqrt(i + 1),
        -0.38 + Math.sin(i * 2.4 + seed) * 0.11 * Math.sqrt(i + 1),
      ];
      disc(pen, "#dc3f57", x, y, 0.075);
      disc(pen, "#ffc2cb", x - 0.02, y - 0.025, 0.022);
    }
  },

  flax(pen, { left, seed, time }) {
    shadow(pen, 0.4);
    for (let i = -3; i <= 3; i++) {
      const tall = Math.abs(i) <= left && left > 0;
      const [x, y] = tall
        ? [i * 0.14 + 0.06 * Math.sin(time * 1.8 + seed + i), -0.75 - 0.35 * noise(seed, i)]
        : [i * 0.08, -0.18];
      line(pen, i % 2 ? "#c5cf7a" : "#a9bd62", 0.055, i * 0.06, 0, x * 0.75, y * 0.55, x, y);
      if (tall) disc(pen, "#86a8f4", x, y, 0.075);
    }
  },
};

/** @type {(pen: Pen, kind: string, growth: Growth) => void} */
export function drawResource(pen, kind, growth) {
  pen.translate(growth.shake, 0);
  (RESOURCES[kind] ?? RESOURCES.bush)(pen, growth);
}

/** @type {(pen: Pen, snowy: boolean) => void} */
function drawNeedles(pen, snowy) {
  for (let tier = 0; tier < 3; tier++) {
    const [half, foot] = [1.25 - 0.3 * tier, 0.1 - 0.8 * tier];
    polygon(pen, "#24594a", -half, foot, 0, foot + 0.22, half, foot, 0, foot - 1.55);
    polygon(pen, snowy ? "#e4eef2" : "#367559", -half, foot, -0.12, foot + 0.1, 0, foot - 1.55);
  }
}

/** @type {(pen: Pen, radius: number, height: number, seed: number) => void} */
export function drawRock(pen, radius, height, seed) {
  const [r, peak] = [radius, (noise(seed) - 0.5) * radius * 0.6];
  const foot = [r, 0, r * 0.7, r * 0.55, 0, r * 0.75];
  polygon(
    pen,
    "#8e959a",
    -r * 0.75,
    r * 0.5,
    -r,
    -0.1 * r,
    -r * 0.65,
    -height * 0.8,
    peak,
    -height,
    r * 0.7,
    -height * 0.7,
    ...foot,
  );
  polygon(pen, "#727a81", peak + r * 0.15, -height * 0.35, r * 0.7, -height * 0.7, ...foot);
  polygon(
    pen,
    "#b4babc",
    -r * 0.65,
    -height * 0.8,
    peak,
    -height,
    r * 0.7,
    -height * 0.7,
    peak + r * 0.15,
    -height * 0.35,
    -r * 0.45,
    -height * 0.4,
  );
}

/** @type {(pen: Pen, radius: number, seed: number) => void} */
export function drawCrag(pen, radius, seed) {
  disc(pen, "#10241830", 0, 0.1, radius + 0.25, radius + 0.1);
  disc(pen, "#7f8577", 0, 0, radius);
  for (const [i, [x, y, size]] of [
    [-0.05, -0.2, 0.9],
    [0.52, 0.35, 0.48],
    [-0.45, 0.45, 0.52],
    [0.1, 0.75, 0.3],
  ].entries()) {
    pen.save();
    pen.translate(x * radius, y * radius);
    drawRock(pen, size * radius, size * radius * 1.45, seed + i);
    pen.restore();
  }
}
