// An islander rests, strolls to somewhere near home, and rests again. All of it is in the world, for the next host.

import { ahead, chance, distance, inland, onGrid, TURN, walkable } from "../map.js";

/** @typedef {(tx: import("/sameworld/index.js").OwnerTx, islander: number) => void} Rule */

const SPEED = 3;
const RANGE = 22;
const LONGEST_REST_MS = 5000;

/** @type {Rule} */
export function rest(tx, islander) {
  tx.remove(islander, "Stroll");
  tx.schedule(islander, "Rest", {}, LONGEST_REST_MS * chance(islander, tx.tick));
}

/** @type {Rule} */
export function chooseStroll(tx, islander) {
  const { homeX, homeY } = tx.get(islander, "Islander");
  const [way, length] = [TURN * chance(islander, tx.tick, 1), RANGE * chance(islander, tx.tick, 2)];
  const { x, y } = ahead({ x: homeX, y: homeY }, way, length);
  tx.set(islander, "Stroll", { x, y });
}

/** @type {Rule} */
export function stroll(tx, islander) {
  const [at, goal] = [tx.get(islander, "Course"), tx.get(islander, "Stroll")];
  const stride = SPEED * tx.seconds;
  const next = onGrid(ahead(at, Math.atan2(goal.y - at.y, goal.x - at.x), stride));
  if (distance(at, goal) > stride && walkable(next) && inland(next) > 1) tx.set(islander, "Course", next);
  else rest(tx, islander);
}
