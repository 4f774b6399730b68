import { FLEET } from "../fleet.js";
import { OUTDOORS, onGrid, polar, SITES, scatter, TURN } from "../map.js";
import { COUNTERS, someLook } from "./clicks.js";
import { rest } from "./islanders.js";

/**
 * Fills a new room. It is one transaction, so it happens once, even if the first host leaves half way.
 * @param {import("/sameworld/index.js").OwnerTx} tx
 */
export function settle(tx) {
  if (tx.singleton("Island").settled) return;
  tx.setSingleton("Island", { settled: true });

  let seed = 0;
  /** @param {Record<string, unknown>} components */
  const spawnOutdoors = (components) => {
    const entity = tx.spawn({ Look: someLook(seed++), ...components });
    tx.setZone(entity, OUTDOORS);
    return entity;
  };
  /** @param {import("../map.js").Point} spot */
  const at = (spot) => onGrid({ ...spot, heading: 0 });

  for (const [index, spot] of scatter(81, 1, 8).entries()) {
    const green = index % 2 === 0 ? { colour: 0 } : {};
    spawnOutdoors({
      Plant: {},
      Look: { ...someLook(seed++), ...green },
      Position: at(spot),
      Counter: { left: COUNTERS.Plant.full },
    });
  }
  for (const [site, door] of SITES.entries()) {
    spawnOutdoors({ Building: { site }, Position: at(door), Counter: { left: COUNTERS.Building.full } });
  }
  for (const home of scatter(66, 2, 6)) {
    rest(tx, spawnOutdoors({ Islander: { homeX: home.x, homeY: home.y }, Course: at(home) }));
  }
  // With no zone, vehicles stay in view indoors: they can be painted there, and textures are not sent again at the door.
  for (const [model, { parts }] of FLEET.entries()) {
    const heading = ((model + 0.25) / FLEET.length) * TURN;
    const Course = onGrid({ ...polar(heading, 14), heading });
    tx.spawn({ Vehicle: { model }, Course, Colours: { parts: parts.map(({ rgb }) => rgb) } });
  }
}
