// The lie of the land, which never changes and so is never sent. The square is at 0, 0, and y runs south.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { heading: number }} Pose */

export const TURN = 2 * Math.PI;
export const OUTDOORS = "island";
export const SQUARE_RADIUS = 20;
export const RING_RADIUS = 58;
export const HALF_ROAD = 3.5;
export const BEACH_WIDTH = 9;

/** How far out the hovercraft can go, and so how far players can wade to fetch it. */
export const SHALLOWS = 20;

/** A building's ground, north of its door. */
export const PLOT = { halfWidth: 6, depth: 6 };

/** Every room has this floor, with the way out at 0, 0. */
export const FLOOR = { halfWidth: 17, depth: 15 };

/** @type {(angle: number, radius: number) => Point} */
export const polar = (angle, radius) => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) });

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, heading: number, length: number) => Pose} */
export function ahead(from, heading, length) {
  const { x, y } = polar(heading, length);
  return { x: from.x + x, y: from.y + y, heading };
}

/** Rounds to the schema's step, so that an owner's exact value is the very one that viewers get. @param {Pose} pose */
export function onGrid({ x, y, heading }) {
  return { x: Math.round(x * 32) / 32, y: Math.round(y * 32) / 32, heading };
}

/** From 0 to 1, and always the same for the same integers. @param {number[]} seeds */
export function chance(...seeds) {
  let hash = 0x811c9dc5;
  for (const seed of seeds) {
    hash = Math.imul(hash ^ seed, 0x2c1b3c6d);
    hash = Math.imul(hash ^ (hash >>> 14), 0x297a2d39);
    hash ^= hash >>> 15;
  }
  return (hash >>> 0) / 2 ** 32;
}

/** The distance from the square to the sea. @param {number} angle */
export function shore(angle) {
  return 106 + 8 * Math.sin(3 * angle + 1) + 4 * Math.sin(5 * angle + 2) + 1.5 * Math.sin(11 * angle);
}

/** How far a point is from the sea: negative in it. @param {Point} point */
export function inland({ x, y }) {
  return shore(Math.atan2(y, x)) - Math.hypot(x, y);
}

/** The doors of the buildings: eight inside the ring road, and eight outside. */
export const SITES = Array.from({ length: 16 }, (_, site) => {
  const { x, y } = polar(((site + 0.5) / 8) * TURN, site < 8 ? 38 : 75);
  return { x: Math.round(x), y: Math.round(y + PLOT.depth / 2) };
});

/** @param {number} site */
export const zoneOf = (site) => `room ${site}`;

/** The building whose room this zone is, or -1. @param {string} zone */
export const siteOf = (zone) => SITES.findIndex((_, site) => zoneOf(site) === zone);

/** @type {(point: Point, margin: number) => boolean} */
export function onPlot({ x, y }, margin) {
  return SITES.some(
    (door) => Math.abs(x - door.x) < PLOT.halfWidth + margin && y < door.y + margin && y > door.y - PLOT.depth - margin,
  );
}

/** @type {(point: Point, margin: number) => boolean} */
export function onRoad({ x, y }, margin) {
  const radius = Math.hypot(x, y);
  const fromRoad = Math.min(Math.abs(radius - RING_RADIUS), Math.abs(x), Math.abs(y));
  return radius < SQUARE_RADIUS + margin || fromRoad < HALF_ROAD + margin;
}

/** @type {(point: Point, zone?: string) => boolean} */
export function walkable(point, zone = OUTDOORS) {
  if (zone === OUTDOORS) return inland(point) > -SHALLOWS && !onPlot(point, 0.5);
  return Math.abs(point.x) < FLOOR.halfWidth - 1 && point.y <= 0 && point.y > 3 - FLOOR.depth;
}

/**
 * Open grass, with room around each spot.
 * @type {(count: number, seed: number, apart: number) => Point[]}
 */
export function scatter(count, seed, apart) {
  /** @type {Point[]} */
  const spots = [];
  for (let attempt = 0; spots.length < count; attempt++) {
    const spot = polar(TURN * chance(seed, attempt, 0), 110 * chance(seed, attempt, 1) ** 0.8);
    const open = inland(spot) > BEACH_WIDTH && !onRoad(spot, 2) && !onPlot(spot, 5);
    if (open && spots.every((other) => distance(spot, other) > apart)) spots.push(spot);
  }
  return spots;
}
