// Why a spot cannot be used, in the server's words. Twins refuse with these, and the page shows them before a click.

import { BODY, blocked, distance, GAP, open, REACH } from "./ground.js";

/** @typedef {import("/sameworld/index.js").World} World */
/** @typedef {import("./ground.js").Point} Point */

/** @type {(world: World, avatar: number, spot: Point, radius: number, target: number) => string | undefined} */
export function whyNotAtHand(world, avatar, spot, radius, target) {
  const at = world.get(avatar, "Position");
  if (distance(at, spot) > REACH + radius) return "the target is out of reach";
  return blocked(world, at, spot, target) ? "something is in the way" : undefined;
}

/** @type {(world: World, avatar: number, spot: Point, radius: number) => string | undefined} */
export function whyNotBuild(world, avatar, spot, radius) {
  const notAtHand = whyNotAtHand(world, avatar, spot, radius, 0);
  if (notAtHand) return notAtHand;
  if (!open(world, spot, radius + GAP)) return "there is no room there";
  return world.near(spot, radius + BODY, "Survivor").length > 0 ? "someone is standing there" : undefined;
}
