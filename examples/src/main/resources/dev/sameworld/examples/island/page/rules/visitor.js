// What a player does to their own avatar and vehicle. Each runs in `client.write`, and needs no round trip.

import { ahead, chance, inland, OUTDOORS, polar, SITES, siteOf, TURN, walkable, zoneOf } from "../map.js";
import { someLook } from "./clicks.js";
import { riderOf, roll } from "./vehicles.js";

/** @import { OwnerTx } from "/sameworld/index.js" */

const SPEED = 12;
const FIRST_NAMES = ["Brisk", "Sunny", "Misty", "Jolly", "Sandy", "Breezy", "Salty", "Dozy", "Plucky", "Mellow"];
const LAST_NAMES = ["Puffin", "Otter", "Crab", "Tern", "Seal", "Shrimp", "Heron", "Newt", "Limpet", "Plover"];

/** Gives the player an avatar, unless they have one from an earlier visit. @type {(tx: OwnerTx, player: number) => void} */
export function arrive(tx, player) {
  if (tx.avatar(player)) return;
  const name = [FIRST_NAMES, LAST_NAMES].map((names, i) => names[Math.floor(names.length * chance(player, i, 0))]);
  const Position = { ...polar(TURN * chance(player), 5), heading: TURN / 4 };
  const avatar = tx.spawnAvatar(player, { Visitor: { name: name.join(" ") }, Look: someLook(player), Position });
  tx.setZone(avatar, OUTDOORS);
}

/**
 * Walks or drives for one frame.
 * @type {(tx: OwnerTx, player: number, direction: number | undefined, seconds: number) => void}
 */
export function move(tx, player, direction, seconds) {
  const avatar = tx.avatar(player);
  const vehicle = board(tx, player);
  if (vehicle) tx.set(avatar, "Position", roll(tx, vehicle, direction, seconds));
  else if (direction !== undefined) walk(tx, avatar, direction, SPEED * seconds);
}

/** @type {(tx: OwnerTx, avatar: number, heading: number, stride: number) => void} */
function walk(tx, avatar, heading, stride) {
  const from = tx.get(avatar, "Position");
  const to = ahead(from, heading, inland(from) < 0 ? stride / 2 : stride);
  const step = [to, { ...to, x: from.x }, { ...to, y: from.y }].find((spot) => walkable(spot, tx.place(avatar)?.zone));
  if (step) tx.set(avatar, "Position", step);
}

/**
 * Makes `Riding` follow what the player owns, which the server changes when they take a vehicle or drop.
 * @type {(tx: OwnerTx, player: number) => number} the vehicle, or 0
 */
function board(tx, player) {
  const avatar = tx.avatar(player);
  const owned = tx.entities("Vehicle").filter((vehicle) => tx.owner(vehicle) === player);
  const vehicle = tx.place(avatar)?.zone === OUTDOORS ? (owned.find((each) => riderOf(tx, each)) ?? owned[0]) : 0;
  for (const spare of owned) if (spare !== vehicle) tx.setOwner(spare, "host");
  if (!vehicle) {
    tx.remove(avatar, "Riding");
  } else if (!riderOf(tx, vehicle)) {
    tx.set(avatar, "Riding", { vehicle });
    tx.teleport(avatar, { Position: tx.get(vehicle, "Course") });
  }
  return vehicle ?? 0;
}

/** The vehicle keeps its momentum, so the host rolls it on. @type {(tx: OwnerTx, player: number) => void} */
export function getOut(tx, player) {
  const vehicle = board(tx, player);
  if (!vehicle) return;
  const avatar = tx.avatar(player);
  const at = tx.get(avatar, "Position");
  tx.setOwner(vehicle, "host");
  tx.remove(avatar, "Riding");
  walk(tx, avatar, at.heading + TURN / 4, 3);
}

/** @type {(tx: OwnerTx, player: number, building: number) => void} */
export function goIn(tx, player, building) {
  tx.require(tx.get(building, "Counter").left > 0, "That has sunk. It will grow back.");
  tx.setZone(tx.avatar(player), zoneOf(tx.get(building, "Building").site));
  tx.teleport(tx.avatar(player), { Position: { x: 4 * chance(player) - 2, y: -2, heading: -TURN / 4 } });
}

/** @type {(tx: OwnerTx, player: number) => void} */
export function goOut(tx, player) {
  const avatar = tx.avatar(player);
  const door = SITES[siteOf(tx.place(avatar)?.zone ?? "")];
  tx.setZone(avatar, OUTDOORS);
  tx.teleport(avatar, { Position: ahead(door, TURN / 4, 2.5) });
}
