// A vehicle is in use exactly when a player owns it. The server settles who that is, and frees it if they drop.

import { FLEET } from "../fleet.js";
import { ahead, inland, onGrid, onPlot, SHALLOWS, TURN } from "../map.js";

/** @import { OwnerTx, World } from "/sameworld/index.js" */
/** @import { Point, Pose } from "../map.js" */

const ACCELERATION = 26;
const DRAG = 12;
const TURN_RATE = 3.4;

/** @type {(world: World, vehicle: number) => boolean} */
export const isFree = (world, vehicle) => world.owner(vehicle) === "host";

/** @type {(world: World, vehicle: number) => import("../fleet.js").Model} */
export const modelOf = (world, vehicle) => FLEET[world.get(vehicle, "Vehicle").model];

/** The avatar in the vehicle, or 0. One whose link has dropped still says that it rides. @type {(world: World, vehicle: number) => number} */
export function riderOf(world, vehicle) {
  const owner = world.owner(vehicle);
  const avatar = typeof owner === "number" ? world.avatar(owner) : 0;
  return world.get(avatar, "Riding")?.vehicle === vehicle ? avatar : 0;
}

/**
 * Steers towards a direction, or with none rolls on and slows.
 * @type {(tx: OwnerTx, vehicle: number, direction: number | undefined, seconds: number) => Pose}
 */
export function roll(tx, vehicle, direction, seconds) {
  const { topSpeed, floats } = modelOf(tx, vehicle);
  const from = tx.get(vehicle, "Course");
  const before = tx.get(vehicle, "Momentum")?.speed ?? 0;
  const off = direction === undefined ? 0 : shortestTurn(direction - from.heading);
  const heading = from.heading + Math.sign(off) * Math.min(Math.abs(off), TURN_RATE * seconds);
  const push = direction === undefined ? -DRAG : ACCELERATION * Math.cos(off);
  const speed = Math.max(0, Math.min(topSpeed, before + push * seconds));

  const next = ahead(from, heading, speed * seconds);
  const moves = speed > 0 && drivable(next, floats);
  const to = moves ? next : onGrid({ ...from, heading });
  tx.set(vehicle, "Course", to);
  if (moves) tx.set(vehicle, "Momentum", { speed });
  else tx.remove(vehicle, "Momentum");
  return to;
}

/** @param {number} angle */
const shortestTurn = (angle) => angle - TURN * Math.round(angle / TURN);

/** @type {(point: Point, floats?: boolean) => boolean} */
export const drivable = (point, floats) => inland(point) > (floats ? -SHALLOWS : 2) && !onPlot(point, 2);

/** A system also runs at a driver, for the vehicle that they own. @type {(tx: OwnerTx, vehicle: number) => void} */
export function coast(tx, vehicle) {
  if (isFree(tx, vehicle)) roll(tx, vehicle, undefined, tx.seconds);
}

/** @type {(tx: OwnerTx, player: number, change: { vehicle: number, part: number, rgb: number }) => void} */
export function recolour(tx, _player, { vehicle, part, rgb }) {
  tx.require(part < tx.get(vehicle, "Colours")?.parts.length, "There is no such part.");
  tx.update(vehicle, "Colours", ({ parts }) => ({ parts: parts.with(part, rgb) }));
}

/** A texture is a square of RGBA pixels, so 128 a side is 64 KB. @param {Uint8Array} pixels */
export const sideOf = (pixels) => Math.sqrt(pixels.length / 4);

/** No pixels wash the vehicle. @type {(tx: OwnerTx, player: number, job: { vehicle: number, pixels: Uint8Array }) => void} */
export function paint(tx, _player, { vehicle, pixels }) {
  tx.require(tx.has(vehicle, "Vehicle"), "Only vehicles can be painted.");
  tx.require(Number.isInteger(sideOf(pixels)), "A texture must be a square of RGBA pixels.");
  if (pixels.length > 0) tx.set(vehicle, "Texture", { pixels });
  else tx.remove(vehicle, "Texture");
}
