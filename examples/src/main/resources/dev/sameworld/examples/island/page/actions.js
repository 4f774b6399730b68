// The one thing that the player can do where they stand.

import { poseOf } from "./effects.js";
import { distance, OUTDOORS } from "./map.js";
import { isFree, modelOf } from "./rules/vehicles.js";
import { getOut, goIn, goOut } from "./rules/visitor.js";

const REACH = 7;

/**
 * @param {import("/sameworld/index.js").Client} client
 * @returns {{ label: string, run: () => unknown } | undefined}
 */
export function actionAtHand(client) {
  const { world, avatar, player } = client;
  const here = world.place(avatar);
  if (!here) return undefined;
  if (here.zone !== OUTDOORS) return { label: "Go outside", run: () => client.write((tx) => goOut(tx, player)) };
  if (world.has(avatar, "Riding")) return { label: "Jump out", run: () => client.write((tx) => getOut(tx, player)) };

  /** @param {number} entity */
  const away = (entity) => distance(here, poseOf(world, entity));
  const [nearest] = [
    ...world.entities("Vehicle").filter((vehicle) => isFree(world, vehicle)),
    ...world.entities("Building").filter((building) => world.get(building, "Counter").left > 0),
  ]
    .filter((entity) => away(entity) < REACH)
    .sort((a, b) => away(a) - away(b));
  if (!nearest) return undefined;
  return world.has(nearest, "Vehicle")
    ? { label: `Drive the ${modelOf(world, nearest).name.toLowerCase()}`, run: () => client.take(nearest) }
    : { label: "Go inside", run: () => client.write((tx) => goIn(tx, player, nearest)) };
}
