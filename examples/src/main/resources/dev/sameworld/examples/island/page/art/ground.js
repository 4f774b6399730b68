import {
  BEACH_WIDTH,
  chance,
  HALF_ROAD,
  inland,
  onPlot,
  onRoad,
  PLOT,
  polar,
  RING_RADIUS,
  SITES,
  SQUARE_RADIUS,
  shore,
  TURN,
} from "../map.js";
import { at, oval, shape, slab } from "./brush.js";

/** @import { Pen } from "./brush.js" */
/** @import { Point } from "../map.js" */

const [GRASS, MEADOW, SAND, ROAD, VERGE] = ["#93d077", "#9fd882", "#f8e7b4", "#ecd9ae", "#82c06b"];
const TUFT_SPACING = 5;

/** @type {(radiusAt: (angle: number) => number) => Point[]} */
const loop = (radiusAt) => Array.from({ length: 160 }, (_, i) => polar((TURN * i) / 160, radiusAt((TURN * i) / 160)));

/** @type {(x: number, y: number, halfWidth: number, halfDepth: number) => Point[]} */
const rectangle = (x, y, halfWidth, halfDepth) =>
  [-1, 1, 1, -1].map((side, corner) => ({ x: x + side * halfWidth, y: y + (corner < 2 ? -halfDepth : halfDepth) }));

/** The land's outlines, each on top of those before. @type {[colour: string, outline: Point[]][]} */
export const LAND = [
  ["#ecd59c", loop(shore)],
  [SAND, loop((angle) => shore(angle) - 2)],
  [GRASS, loop((angle) => shore(angle) - BEACH_WIDTH + Math.sin(23 * angle))],
  [VERGE, loop(() => RING_RADIUS + HALF_ROAD + 0.6)],
  [ROAD, loop(() => RING_RADIUS + HALF_ROAD)],
  [VERGE, loop(() => RING_RADIUS - HALF_ROAD)],
  [MEADOW, loop(() => RING_RADIUS - HALF_ROAD - 0.6)],
  [VERGE, loop(() => SQUARE_RADIUS + 0.6)],
  [ROAD, rectangle(0, 0, RING_RADIUS, HALF_ROAD)],
  [ROAD, rectangle(0, 0, HALF_ROAD, RING_RADIUS)],
  [ROAD, loop(() => SQUARE_RADIUS)],
  ["#f5e8c8", loop(() => SQUARE_RADIUS - 1.5)],
  ["#e6c9a0", loop(() => 8.6)],
  ["#faf1da", loop(() => 8)],
  ["#eeb48f", loop((angle) => 7.5 - 4.5 * Math.abs(Math.sin(4 * angle)) ** 0.6)],
  ["#faf1da", loop(() => 1.4)],
  ...SITES.flatMap(
    ({ x, y }) =>
      /** @type {[string, Point[]][]} */ ([
        ["#cfc4ae", rectangle(x, y - PLOT.depth / 2 + 0.4, PLOT.halfWidth + 0.3, PLOT.depth / 2 + 0.4)],
        ["#a98a68", rectangle(x, y - PLOT.depth / 2, PLOT.halfWidth - 1.5, PLOT.depth / 2 - 0.6)],
        [ROAD, rectangle(x, y + 1.9, 1.8, 1.1)],
      ]),
  ),
];

/**
 * @param {Pen} pen
 * @param {import("../camera.js").Camera} camera
 * @param {string} sea
 * @param {number} seconds
 */
export function drawGround(pen, camera, sea, seconds) {
  const { west, east, north, south } = camera.bounds;
  /** @type {(colour: string, outline: Point[]) => void} */
  const fill = (colour, outline) => {
    pen.beginPath();
    for (const { x, y } of outline) {
      const pixel = camera.toScreen({ x, y: Math.max(y, north) });
      pen.lineTo(pixel.x, pixel.y);
    }
    pen.fillStyle = colour;
    pen.fill();
  };
  /** @type {(colour: string, reach: number, swell: number) => void} */
  const surf = (colour, reach, swell) =>
    fill(
      colour,
      loop((angle) => shore(angle) + reach + swell * Math.sin(1.2 * seconds + 9 * angle)),
    );

  const corners = [west, east].flatMap((x) => [north, south].map((y) => ({ x, y })));
  if (corners.some((corner) => inland(corner) < 30)) {
    slab(pen, sea, 0, camera.horizon, camera.width, camera.height);
    surf("#d5fff033", 13, 1);
    surf("#d5fff055", 6, 0.8);
    surf("#ffffffdd", 1.3, 0.7);
  }
  for (const [colour, outline] of LAND) fill(colour, outline);

  for (let row = Math.ceil(north / TUFT_SPACING); row * TUFT_SPACING < south; row++) {
    for (let column = Math.floor(west / TUFT_SPACING); column * TUFT_SPACING < east; column++) {
      const spot = {
        x: (column + chance(column, row, 0)) * TUFT_SPACING,
        y: (row + chance(column, row, 1)) * TUFT_SPACING,
      };
      if (onPlot(spot, 3)) continue;
      const { x, y } = camera.toScreen(spot);
      const nearness = Math.min(1, (spot.y - north) / 20);
      at(pen, x, y, camera.scale * nearness, () => drawDetail(pen, spot, chance(column, row, 2), seconds));
    }
  }
}

/** A wave, shell, pebble, flower or tuft. @type {(pen: Pen, spot: Point, luck: number, seconds: number) => void} */
function drawDetail(pen, spot, luck, seconds) {
  const dryness = inland(spot);
  if (dryness < -4) {
    pen.globalAlpha = Math.max(0, Math.sin(seconds + 40 * luck));
    if (luck < 0.5) shape(pen, "#ffffffaa", "M-1.2 0q.6 .5 1.2 0q.6 .5 1.2 0", 0.18);
  } else if (dryness < BEACH_WIDTH + 1.5) {
    if (dryness > 2 && luck < 0.25) shape(pen, "#f4a79b", "M0 0l-.5 -.4q.5 -.6 1 0z");
  } else if (onRoad(spot, 1) && Math.hypot(spot.x, spot.y) < RING_RADIUS + HALF_ROAD + 1) {
    if (luck < 0.4) oval(pen, "#b0946030", 0, 0, 0.45, 0.22);
  } else if (luck < 0.25) {
    const petals = ["#fffaf0", "#ffe27a", "#ffb3c7"][Math.floor(luck * 12)];
    shape(pen, petals, "M-.22 0h0M.22 0h0M0 -.2h0M0 .2h0", 0.32);
    oval(pen, "#f2a93b", 0, 0, 0.12);
  } else if (luck < 0.8) {
    shape(pen, "#6fb45e", "M-.25 0l-.2 -.45M0 0v-.6M.25 0l.2 -.45", 0.14);
  }
}
