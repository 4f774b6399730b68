// The animation of a click. A look's move picks one of four.

import { TURN } from "../map.js";
import { at, shape } from "./brush.js";

/** @import { Pen } from "./brush.js" */

/** Each bends the pen, for a progress from 0 to 1. @type {((pen: Pen, progress: number) => void)[]} */
export const MOVES = [
  (pen, progress) => pen.translate(0, -2.2 * (1 - progress) * Math.abs(Math.sin(1.5 * TURN * progress))),
  (pen, progress) => pen.transform(1, 0, 0.3 * (1 - progress) * Math.sin(3 * TURN * progress), 1, 0, 0),
  (pen, progress) => {
    const squash = 1 + 0.3 * (1 - progress) * Math.sin(2.5 * TURN * progress);
    pen.scale(squash, 1 / squash);
  },
  (pen, progress) => pen.scale(Math.cos(2 * TURN * progress * (2 - progress)), 1),
];

/** @type {(pen: Pen, progress: number, size: { halfWidth: number, height: number }) => void} */
export function drawSparkles(pen, progress, { halfWidth, height }) {
  const reach = (halfWidth + 2) * (0.5 + Math.sqrt(progress));
  for (let i = 0; i < 9; i++) {
    const angle = (TURN * i) / 9 + progress;
    at(pen, reach * Math.cos(angle), 0.8 * reach * Math.sin(angle) - height / 2, 1 - progress ** 2, () =>
      shape(pen, i % 2 ? "#fff" : "#ffe066", "M0 -1Q0 0 1 0Q0 0 0 1Q0 0 -1 0Q0 0 0 -1"),
    );
  }
}
