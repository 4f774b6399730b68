// What Building.java does, so that an edit shows before the server has answered. VoxelTest holds the two to each other.

import { AIR, BLOCKS, LAND, solid, touches } from "./blocks.js";

/** @import { Twin, Tx } from "/sameworld/index.js" */
/** @import { Point } from "./blocks.js" */

const REACH = 9;

/** @type {Record<string, Twin>} */
export const twins = {
  Dig(tx, player, { x, y, z }) {
    requireReach(tx, player, { x, y, z });
    tx.require(solid(tx.cell(LAND, x, y, z)), "there is nothing to dig");
    tx.setCell(LAND, x, y, z, AIR);
  },

  Build(tx, player, { x, y, z, block }) {
    const middle = requireReach(tx, player, { x, y, z });
    const cell = BLOCKS.indexOf(block);
    tx.require(solid(cell), "you cannot build with that");
    tx.require(!solid(tx.cell(LAND, x, y, z)), "there is a block there already");
    for (const person of tx.near(middle, 3, "Person")) {
      tx.require(!touches(tx.get(person, "Position"), middle, 0.5), "someone is in the way");
    }
    tx.setCell(LAND, x, y, z, cell);
  },
};

/**
 * @param {Tx} tx
 * @param {number} player
 * @param {Point} cell
 */
function requireReach(tx, player, { x, y, z }) {
  const avatar = tx.avatar(player);
  const middle = { x: x + 0.5, y: y + 0.5, z: z + 0.5 };
  tx.require(tx.get(avatar, "Health").points > 0, "you are down");
  tx.requireInReach(avatar, middle, REACH);
  return middle;
}
