import { chance } from "../map.js";

/** @import { OwnerTx, World } from "/sameworld/index.js" */

/** How many choices each trait has. */
export const TRAITS = { variant: 4, colour: 6, sound: 5, move: 4, mood: 4 };

/** @typedef {typeof TRAITS} Look */
/** @typedef {keyof Look} Trait */

/** Where a counter starts, and what a click takes from it. */
export const COUNTERS = { Plant: { full: 8, cost: 1 }, Building: { full: 10, cost: 2 } };

export const REGROW_MS = 8000;

/** @type {(world: World, entity: number) => typeof COUNTERS.Plant} */
export const counterOf = (world, entity) => (world.has(entity, "Plant") ? COUNTERS.Plant : COUNTERS.Building);

/** Any look, though mostly a happy one. @type {(seed: number) => Look} */
export function someLook(seed) {
  /** @type {(trait: Trait, salt: number) => number} */
  const any = (trait, salt) => Math.floor(TRAITS[trait] * chance(seed, salt));
  const mood = chance(seed, 0) < 0.7 ? 0 : any("mood", 1);
  return { variant: any("variant", 2), colour: any("colour", 3), sound: any("sound", 4), move: any("move", 5), mood };
}

/**
 * A click names a trait and not its next value, so two at once both count.
 * @type {(tx: OwnerTx, player: number, click: { target: number, trait: Trait }) => void}
 */
export function click(tx, player, { target, trait }) {
  tx.require(tx.has(target, "Look"), "That cannot be changed.");
  tx.require(!tx.has(target, "Visitor") || target === tx.avatar(player), "Other players choose their own looks.");
  if (tx.has(target, "Counter")) wearDown(tx, target);
  tx.update(target, "Look", (look) => ({ ...look, [trait]: (look[trait] + 1) % TRAITS[trait] }));
  tx.emitAt(target, "Clicked", { target });
}

/** @type {(tx: OwnerTx, entity: number) => void} */
function wearDown(tx, entity) {
  const before = tx.get(entity, "Counter").left;
  tx.require(before > 0, "That has sunk. It will grow back.");
  const left = before - counterOf(tx, entity).cost;
  tx.set(entity, "Counter", { left });
  // A timer is data on the server, so it outlasts this host.
  if (left === 0) tx.schedule(entity, "Regrow", {}, REGROW_MS);
}

/** @type {(tx: OwnerTx, entity: number) => void} */
export function regrow(tx, entity) {
  tx.set(entity, "Counter", { left: counterOf(tx, entity).full });
}
