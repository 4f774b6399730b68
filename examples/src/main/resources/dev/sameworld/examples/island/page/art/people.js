import { at, face, HUES, hsl, INK, oval, shape, slab } from "./brush.js";

/** @import { Pen } from "./brush.js" */

export const PERSON_SIZE = { halfWidth: 1.5, height: 4.6 };

const SKINS = ["#ffdcb8", "#f2bd8d", "#d39a68", "#a9714b"];
const HAIRS = ["#5b3a29", "#e0a23c", "#33304a", "#b5533c", "#d8d8e0"];

/** Drawn about the middle of the head. @type {((pen: Pen, colour: string) => void)[]} */
const HATS = [
  (pen, colour) => {
    oval(pen, "#f3d98b", 0, -0.6, 1.55, 0.36);
    slab(pen, "#f3d98b", -0.75, -1.45, 1.5, 0.9, [0.6, 0.6, 0, 0]);
    slab(pen, colour, -0.75, -0.92, 1.5, 0.26);
  },
  (pen, colour) => {
    shape(pen, colour, "M-1 -.5Q-1 -1.45 0 -1.45Q1 -1.45 1 -.5z");
    slab(pen, "#fffaf0", -1.05, -0.72, 2.1, 0.34, 0.17);
    oval(pen, "#fffaf0", 0, -1.55, 0.28);
  },
  (pen, colour) => {
    shape(pen, colour, "M-.2 -1l-.7 -.5v.9zM-.2 -1l.7 -.5v.9z");
    oval(pen, "#fffaf0", -0.2, -1.03, 0.17);
  },
  (pen, colour) => {
    slab(pen, INK, -0.68, -1.95, 1.36, 1.3, 0.15);
    slab(pen, colour, -0.68, -1.1, 1.36, 0.3);
    slab(pen, INK, -1.15, -0.82, 2.3, 0.26, 0.13);
  },
];

/**
 * @param {Pen} pen
 * @param {import("../rules/clicks.js").Look} look
 * @param {number} entity picks the skin and hair
 * @param {number} heading
 * @param {number} swing of the limbs, from -1 to 1
 */
export function drawPerson(pen, { variant, colour, mood }, entity, heading, swing) {
  const skin = SKINS[entity % SKINS.length];
  const hair = HAIRS[entity % HAIRS.length];
  const shirt = hsl(HUES[colour], 68, 57);
  for (const side of [-1, 1]) {
    slab(pen, "#474468", 0.36 * side - 0.26, -1, 0.52, 1 - 0.35 * Math.max(0, side * swing), 0.22);
  }
  at(pen, 0, -0.1 * Math.abs(swing), 1, () => {
    for (const side of [-1, 1]) oval(pen, skin, 0.92 * side, -1.25 + 0.25 * side * swing, 0.25);
    slab(pen, shirt, -0.8, -2.2, 1.6, 1.5, [0.7, 0.7, 0.3, 0.3]);
    at(pen, 0, -2.9, 1, () => {
      const turned = 0.22 * Math.cos(heading);
      oval(pen, hair, 0, -0.05, 1.04, 1);
      if (Math.sin(heading) > -0.8) {
        oval(pen, skin, turned / 2, 0.15, 0.88, 0.8);
        face(pen, mood, turned, 0.14, 0.72);
      }
      HATS[variant](pen, shirt);
    });
  });
}
