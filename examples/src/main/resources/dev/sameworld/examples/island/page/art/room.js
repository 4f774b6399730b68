import { TILT } from "../camera.js";
import { FLOOR } from "../map.js";
import { at, HUES, hsl, oval, shape, slab } from "./brush.js";
import { drawPlant } from "./plants.js";

const WALL_HEIGHT = 10;
const WOOD = "#a56a45";

/**
 * Draws about the way out, and cuts the windows through to the sky.
 * @param {import("./brush.js").Pen} pen
 * @param {number} site picks the furnishings
 */
export function drawRoom(pen, site) {
  const { halfWidth } = FLOOR;
  const depth = FLOOR.depth * TILT;
  const hue = HUES[site % HUES.length];
  slab(
    pen,
    "#5d4636",
    -halfWidth - 0.7,
    -depth - WALL_HEIGHT - 0.7,
    2 * halfWidth + 1.4,
    depth + WALL_HEIGHT + 2.4,
    0.8,
  );
  slab(pen, "#e0b27e", -halfWidth, -depth, 2 * halfWidth, depth + 1);
  for (let y = 0; y > -depth; y -= 1.4) slab(pen, "#c9975f", -halfWidth, y, 2 * halfWidth, 0.08);
  for (const [ring, lightness] of [58, 86, 66].entries()) {
    oval(pen, hsl(hue + 190, 40, lightness), 0, -depth / 2 + 0.5, 8 - ring, 3.2 - ring / 2);
  }
  slab(pen, "#b5533c", -2.5, -0.4, 5, 2.1, [0.4, 0.4, 0, 0]);
  shape(pen, "#fff4dc", "M-.6 .4L0 1L.6 .4", 0.25);

  at(pen, 0, -depth, 1, () => {
    slab(pen, hsl(hue, 50, 86), -halfWidth, -WALL_HEIGHT, 2 * halfWidth, WALL_HEIGHT);
    for (let x = 0.5 - halfWidth; x < halfWidth; x += 2) slab(pen, hsl(hue, 48, 82), x, -WALL_HEIGHT, 1, WALL_HEIGHT);
    slab(pen, hsl(hue, 30, 58), -halfWidth, -2.2, 2 * halfWidth, 2.2);
    for (const x of [-7, 7]) at(pen, x, -6, 1, () => drawWindow(pen, hsl(hue + 190, 40, 62)));

    slab(pen, "#b9776a", -2.6, -4.6, 5.2, 5.2, 0.2);
    slab(pen, WOOD, -3, -5, 6, 0.6, 0.2);
    slab(pen, "#3a2b2b", -1.6, -3, 3.2, 3.6, [1.6, 1.6, 0, 0]);
    shape(pen, "#ff9f45", "M-1 .4Q-1.3 -.8 -.4 -1.3Q-.3 -.7 0 -2.2Q1.5 -.8 1 .4z");
    shape(pen, "#ffe27a", "M-.5 .4Q-.6 -.4 0 -1Q.7 -.3 .5 .4z");
    oval(pen, WOOD, 0, -7.3, 1.3);
    oval(pen, "#fffaf0", 0, -7.3, 1.05);
    shape(pen, WOOD, "M0 -8V-7.3l.5 .3", 0.14);

    const side = site % 2 ? 1 : -1;
    at(pen, 13.8 * side, 0.8, 1, () => drawShelves(pen, site));
    at(pen, -13.8 * side, 0.2, 0.7, () => {
      drawPlant(pen, { variant: site % 4, colour: site % 5, mood: 0, sound: 0, move: 0 });
      shape(pen, "#d9825b", "M-1.7 -.7h3.4l-.5 2.4h-2.4z");
    });
  });
}

/** @type {(pen: import("./brush.js").Pen, curtain: string) => void} */
function drawWindow(pen, curtain) {
  pen.clearRect(-2.6, -2.4, 5.2, 4.8);
  shape(pen, "#fffaf0", "M-2.6 -2.4h5.2v4.8h-5.2zM0 -2.4v4.8M-2.6 0h5.2", 0.3);
  shape(pen, curtain, "M-3.2 -2.9h2Q-1.5 0 -2.4 .8V3h-.8zM3.2 -2.9h-2Q1.5 0 2.4 .8V3h.8z");
}

/** @type {(pen: import("./brush.js").Pen, site: number) => void} */
function drawShelves(pen, site) {
  slab(pen, WOOD, -2.3, -7.4, 4.6, 7.4, 0.3);
  for (let shelf = 0; shelf < 3; shelf++) {
    const y = -0.5 - 2.3 * shelf;
    slab(pen, "#6f452d", -1.95, y - 1.95, 3.9, 1.95);
    for (let book = 0; book < 5; book++) {
      const pick = site + 2 * shelf + 5 * book;
      const height = 1.2 + 0.17 * (pick % 4);
      slab(pen, hsl(HUES[pick % HUES.length], 55, 64), -1.8 + 0.7 * book, y - height, 0.6, height, 0.08);
    }
  }
}
