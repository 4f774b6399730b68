// What the use key would do. These are hints: the server checks everything again.

import { distance, REACH, radiusOf } from "./ground.js";
import { whyNotAtHand } from "./obstacles.js";

/** @typedef {import("/sameworld/index.js").World} World */
/** @typedef {{ target: number, label: string, command: string, args: object, spent?: boolean }} Use */

/** Further than any centre can be of a thing that is in reach. */
const SEARCH_METRES = REACH + 5;

/** @type {(world: World, target: number) => Use | undefined} */
export function useOf(world, target) {
  /** @type {(interaction: string, label: string) => Use} */
  const interact = (interaction, label) => ({ target, label, command: "Interact", args: { target, interaction } });
  /** @type {(timer: string) => number} */
  const seconds = (timer) => Math.ceil((world.remainingMs(target, timer) ?? 0) / 1000);
  const { sources } = world.singleton("Catalog");
  const [resource, pickup, animal, structure] = ["Resource", "Pickup", "Animal", "Structure"].map((name) =>
    world.get(target, name),
  );

  if (resource && sources.has(resource.kind)) {
    const { name, item } = sources.get(resource.kind);
    const spent = resource.left === 0;
    const label = spent ? `${name} is back in ${seconds("Regrowing")} s` : `Gather ${item} · ${resource.left} left`;
    return { target, label, spent, command: "Gather", args: { target } };
  }
  if (pickup) return interact("take", `Take ${pickup.count} ${pickup.item}`);
  if (animal) return interact("hunt", `Hunt the ${animal.species.toLowerCase()}`);
  if (structure?.kind === "shelter") return interact("rest", "Rest");
  if (structure)
    return interact("fuel", world.has(target, "Burning") ? `Add wood · ${seconds("Burning")} s` : "Light with wood");
  return world.has(target, "Water") ? interact("drink", "Drink") : undefined;
}

/** @type {(world: World, avatar: number, target: number) => boolean} */
export function atHand(world, avatar, target) {
  return !whyNotAtHand(world, avatar, world.get(target, "Position"), radiusOf(world, target), target);
}

/**
 * The nearest thing at hand. One that is picked bare comes last.
 * @type {(world: World, avatar: number) => Use | undefined}
 */
export function nearestUse(world, avatar) {
  const at = world.get(avatar, "Position");
  const uses = usesNear(world, at, REACH).filter((use) => atHand(world, avatar, use.target));
  return uses.find((use) => !use.spent) ?? uses[0];
}

/**
 * The uses of things whose edge is within this distance, nearest first.
 * @type {(world: World, point: import("./ground.js").Point, metres: number) => Use[]}
 */
export function usesNear(world, point, metres) {
  /** @type {(thing: number) => number} */
  const toEdge = (thing) => distance(point, world.get(thing, "Position")) - radiusOf(world, thing);
  return world
    .near(point, SEARCH_METRES)
    .filter((thing) => toEdge(thing) <= metres)
    .sort((a, b) => toEdge(a) - toEdge(b))
    .flatMap((thing) => useOf(world, thing) ?? []);
}

/** @type {(world: World, avatar: number) => number} a lit fire at hand, or 0 */
export function fireAtHand(world, avatar) {
  const fires = world.near(world.get(avatar, "Position"), SEARCH_METRES, "Structure", "Burning");
  return fires.find((fire) => atHand(world, avatar, fire)) ?? 0;
}
