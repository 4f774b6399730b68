// What people build and pick up.

import { disc, line, polygon, shadow, TURN } from "./shapes.js";

/** @typedef {import("./shapes.js").Pen} Pen */

/** @type {(pen: Pen, kind: string, burning: boolean, time: number) => void} */
export function drawStructure(pen, kind, burning, time) {
  if (kind !== "campfire") return drawShelter(pen);
  disc(pen, "#3a2f28", 0, 0, 0.52, 0.42);
  for (let i = 0; i < 9; i++) {
    disc(
      pen,
      i % 2 ? "#8e959a" : "#adb3b5",
      Math.cos((TURN * i) / 9) * 0.53,
      Math.sin((TURN * i) / 9) * 0.43,
      0.15,
      0.12,
    );
  }
  for (const side of [-1, 1]) line(pen, burning ? "#6b4527" : "#55463b", 0.15, -0.3 * side, 0.14, 0.28 * side, -0.12);
  if (!burning) return;
  for (const [i, colour] of ["#ee5a24", "#ffa02e", "#ffe98a"].entries()) {
    const [half, tip] = [0.33 - 0.09 * i, 0.1 * Math.sin(time * 7 + i)];
    const height = 1.05 - 0.27 * i + 0.1 * Math.sin(time * 11 + 2 * i);
    pen.beginPath();
    pen.moveTo(tip, -height);
    pen.bezierCurveTo(half * 2.2, 0.38, -half * 2.2 - 0.25, 0.38, tip, -height);
    pen.fillStyle = colour;
    pen.fill();
  }
  for (let i = 0; i < 5; i++) {
    const age = (time * 0.4 + i / 5) % 1;
    disc(
      pen,
      `rgb(220 220 225 / ${0.25 * (1 - age)})`,
      0.5 * age + 0.1 * Math.sin(time + i),
      -1 - 2 * age,
      0.12 + 0.3 * age,
    );
    disc(pen, `rgb(255 214 110 / ${1 - age})`, 0.3 * Math.sin(i * 5 + age * 6), -0.6 - 1.5 * age, 0.03);
  }
}

/** @param {Pen} pen */
function drawShelter(pen) {
  disc(pen, "#10241838", 0, 0.15, 1.5, 1.1);
  for (const side of [-1, 1]) line(pen, "#5c3e24", 0.1, 0, -1.9, 0.28 * side, -2.55);
  polygon(pen, "#c9a35c", -1.35, 0.35, -0.8, 0.95, 0, 1.15, 0.8, 0.95, 1.35, 0.35, 0, -2.1);
  polygon(pen, "#a98244", 0.45, 1.04, 0.8, 0.95, 1.35, 0.35, 0, -2.1);
  for (const x of [-1.05, -0.7, 0.75, 1.05]) line(pen, "#8a683466", 0.04, x * 0.15, -1.65, x, 1.45 - Math.abs(x) * 0.8);
  for (const y of [-1.2, -0.5]) line(pen, "#74502f", 0.07, -0.55 * (y + 2.1), y, 0, y + 0.2, 0.55 * (y + 2.1), y);
  polygon(pen, "#35261a", -0.5, 1.03, 0, 1.15, 0.42, 1.05, -0.02, -0.15);
}

/** @type {(pen: Pen, item: string, time: number) => void} */
export function drawPickup(pen, item, time) {
  shadow(pen, 0.3);
  pen.translate(0, -0.18 + 0.04 * Math.sin(time * 2.5));
  if (item === "wood") {
    line(pen, "#74502f", 0.13, -0.27, 0.06, 0.27, -0.1);
    line(pen, "#9a6f42", 0.11, -0.22, -0.12, 0.25, 0.08);
  } else if (item === "berries") {
    for (const x of [-0.1, 0.1, 0]) disc(pen, "#dc3f57", x, x ? 0 : -0.14, 0.1);
  } else {
    disc(pen, item === "meat" ? "#c9544f" : "#8e959a", 0, 0, 0.24, 0.17, -0.3);
    disc(pen, item === "meat" ? "#f6d9cd" : "#c2c7c9", -0.06, -0.04, 0.09, 0.06, -0.3);
  }
  const glint = 0.14 * Math.max(0, Math.sin(time * 2));
  line(
    pen,
    "#fffbe0",
    0.035,
    0.25 - glint,
    -0.28,
    0.25 + glint,
    -0.28,
    0.25,
    -0.28,
    0.25,
    -0.28 - glint,
    0.25,
    -0.28 + glint,
  );
}
