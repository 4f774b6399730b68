// The twin of Ground.java, operation for operation, so that both give the same bits.

/** @typedef {import("/sameworld/index.js").World} World */
/** @typedef {{ x: number, y: number }} Point */

export const GRID = 0.25;
export const BODY = 0.35;
export const GAP = 1;
export const REACH = 2.5;
const WIDEST = 5;

/** @type {(dx: number, dy: number) => number} */
export const length = (dx, dy) => Math.sqrt(dx * dx + dy * dy);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => length(b.x - a.x, b.y - a.y);

/** @type {(world: World, thing: number) => number} */
export const radiusOf = (world, thing) => world.get(thing, "Footprint")?.radius ?? 0;

/** @type {(from: Point, to: Point, share: number) => Point} */
const along = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });

/** @type {(world: World, wanted: Point) => Point} */
export function stepTo(world, wanted) {
  let at = wanted;
  for (const thing of world.near(wanted, WIDEST + BODY, "Footprint")) {
    const { radius, height } = world.get(thing, "Footprint");
    const centre = world.get(thing, "Position");
    const apart = distance(centre, at);
    const touching = radius + BODY;
    if (height !== "FLAT" && apart < touching) {
      at = apart === 0 ? { x: at.x, y: at.y + touching } : along(centre, at, touching / apart);
    }
  }
  const fromMiddle = length(at.x, at.y);
  const edge = world.singleton("Valley").radius - BODY;
  return fromMiddle > edge ? along({ x: 0, y: 0 }, at, edge / fromMiddle) : at;
}

/** @type {(world: World, at: Point, radius: number) => boolean} */
export function open(world, at, radius) {
  return (
    length(at.x, at.y) + radius <= world.singleton("Valley").radius &&
    world
      .near(at, WIDEST + radius, "Footprint")
      .every((thing) => distance(at, world.get(thing, "Position")) >= radiusOf(world, thing) + radius)
  );
}

/** @type {(world: World, from: Point, to: Point, target: number) => boolean} */
export function blocked(world, from, to, target) {
  return world
    .near(from, distance(from, to) + WIDEST, "Footprint")
    .filter((thing) => thing !== target && world.get(thing, "Footprint").height === "TALL")
    .some((thing) => distanceToLine(world.get(thing, "Position"), from, to) < radiusOf(world, thing));
}

/** @type {(point: Point, from: Point, to: Point) => number} */
function distanceToLine(point, from, to) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const squared = dx * dx + dy * dy;
  const share = squared === 0 ? 0 : ((point.x - from.x) * dx + (point.y - from.y) * dy) / squared;
  return distance(point, along(from, to, Math.max(0, Math.min(1, share))));
}
