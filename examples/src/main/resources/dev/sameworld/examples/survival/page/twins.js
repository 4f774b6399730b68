// The twins of Walking.java and Work.java. They leave out what only the server does, such as charging stamina.

import { length, radiusOf, stepTo } from "./ground.js";
import { whyNotAtHand, whyNotBuild } from "./obstacles.js";

/** @typedef {import("/sameworld/index.js").Tx} Tx */

export const ACTION_MS = 500;
const WALK_METRES_PER_SECOND = 4;
const RUN_METRES_PER_SECOND = 6.5;
const FULL_STACK = 99;

/** @type {Record<string, import("/sameworld/index.js").Twin>} */
export const twins = {
  Walk(tx, player, { dx, dy, run }) {
    const avatar = tx.avatar(player);
    const tilt = length(dx, dy);
    if (tilt === 0 || tx.has(avatar, "Dead")) return;
    const running = run && !tx.has(avatar, "Winded");
    const stride = ((running ? RUN_METRES_PER_SECOND : WALK_METRES_PER_SECOND) * tx.seconds) / Math.max(1, tilt);
    tx.update(avatar, "Position", ({ x, y }) => stepTo(tx, { x: x + dx * stride, y: y + dy * stride }));
  },

  Gather(tx, player, { target }) {
    const avatar = requireAlive(tx, player);
    const { kind, left } = tx.requireVisible(player, target, "Resource");
    const source = requireKnown(tx, "sources", kind);
    requireAtHand(tx, player, target);
    tx.require(left > 0, "there is nothing left to gather");
    tx.requireCooldown(avatar, "Busy", { target }, ACTION_MS);

    add(tx, avatar, source.item, tx.get(avatar, "Inventory").items.has(source.tool) ? 2 : 1);
    tx.set(target, "Resource", { kind, left: left - 1 });
    tx.schedule(target, "Regrowing", {}, 1000 * source.regrowSeconds);
  },

  Craft(tx, player, { recipe, fire }) {
    const avatar = requireAlive(tx, player);
    const { cost, needsFire } = requireKnown(tx, "recipes", recipe);
    if (needsFire) {
      tx.requireVisible(player, fire, "Structure");
      requireAtHand(tx, player, fire);
      tx.require(tx.has(fire, "Burning"), "that is not alight");
    }
    tx.requireCooldown(avatar, "Busy", { target: 0 }, ACTION_MS);

    for (const [item, count] of cost) add(tx, avatar, item, -count);
    add(tx, avatar, recipe, 1);
  },

  Place(tx, player, { buildable, x, y }) {
    const avatar = requireAlive(tx, player);
    const { cost, footprint, burnSeconds } = requireKnown(tx, "buildables", buildable);
    refuseFor(tx, whyNotBuild(tx, avatar, { x, y }, footprint.radius));
    tx.requireCooldown(avatar, "Busy", { target: 0 }, ACTION_MS);

    for (const [item, count] of cost) add(tx, avatar, item, -count);
    const built = tx.spawn({ Position: { x, y }, Footprint: footprint, Structure: { kind: buildable } });
    if (burnSeconds > 0) tx.schedule(built, "Burning", {}, 1000 * burnSeconds);
  },
};

/** @type {(tx: Tx, reason: string | undefined) => void} */
function refuseFor(tx, reason) {
  tx.require(reason === undefined, reason ?? "");
}

/** @type {(tx: Tx, player: number) => number} */
function requireAlive(tx, player) {
  tx.require(!tx.has(tx.avatar(player), "Dead"), "you are dead");
  return tx.avatar(player);
}

/** @type {(tx: Tx, table: string, id: string) => any} */
function requireKnown(tx, table, id) {
  const entry = tx.singleton("Catalog")[table].get(id);
  tx.require(entry !== undefined, "that is not in the catalog");
  return entry;
}

/** @type {(tx: Tx, player: number, target: number) => void} */
function requireAtHand(tx, player, target) {
  const seen = tx.seenBy(player).get(target, "Position") ?? tx.get(target, "Position");
  refuseFor(tx, whyNotAtHand(tx, tx.avatar(player), seen, radiusOf(tx, target), target));
}

/** @type {(tx: Tx, avatar: number, item: string, count: number) => void} */
function add(tx, avatar, item, count) {
  const items = new Map(tx.get(avatar, "Inventory").items);
  const total = (items.get(item) ?? 0) + count;
  tx.require(total >= 0 && total <= FULL_STACK, `you have too much or too little ${item}`);
  if (total === 0) items.delete(item);
  else items.set(item, total);
  tx.set(avatar, "Inventory", { items });
}
