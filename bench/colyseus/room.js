import { Room } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { Grid } from "./grid.js";

/** @import { Workload } from "./workload.js" */
/** @typedef {{add(entity: object): void, remove(entity: object): void}} View */

const TICK_MILLIS = 50;
const SIGHT_METRES = 60;
const FOLLOWS_EVERY = 20;
/** As often as Sameworld searches round a viewer who moves. */
const SEARCH_EVERY_TICKS = 4;

// Room for a whole state, as Colyseus asks when its default is too small.
Encoder.BUFFER_SIZE = 64 * 1024;

/**
 * A workload as a Colyseus room. It moves in those ticks in which `due` says so.
 * @param {Workload} workload
 * @param {boolean} seesAll
 * @param {() => boolean} due
 */
export function roomFor(workload, seesAll, due) {
  const coordinate = () => t.quantized({ min: 0, max: workload.side, bits: 16 });
  const Entity = schema(
    {
      x: coordinate(),
      y: coordinate(),
      z: coordinate(),
      yaw: t.angle({ bits: 8 }),
      hp: t.uint8(),
      kind: t.uint8(),
      name: t.string(),
    },
    "Entity",
  );
  // With no view, a patch is encoded once for all clients. A set sends no keys.
  const State = schema({ entities: seesAll ? t.set(Entity) : t.set(Entity).view() }, "State");
  const { x, y, z, yaw, hp, kind } = workload;
  const entities = Array.from(
    x,
    (_, i) => new Entity({ x: x[i], y: y[i], z: z[i], yaw: yaw[i], hp: hp[i], kind: kind[i], name: `entity-${i}` }),
  );
  const grid = seesAll ? null : new Grid(workload, SIGHT_METRES);
  /** @type {{view: View, eye: number, seen: Set<number>}[]} */
  const viewers = [];
  let ticks = 0;
  let searchesLeft = 0;

  function move() {
    workload.tick();
    for (let i = 0; i < workload.count; i += workload.moverEvery) {
      const entity = entities[i];
      entity.x = x[i];
      if (workload.jerky) entity.y = y[i];
      entity.z = z[i];
      entity.yaw = yaw[i];
      grid?.moved(i);
    }
    for (const i of workload.hurt) entities[i].hp = hp[i];
  }

  /** @param {Grid} near */
  function search(near) {
    for (let k = ticks++ % SEARCH_EVERY_TICKS; k < viewers.length; k += SEARCH_EVERY_TICKS) {
      const { view, eye, seen } = viewers[k];
      for (const i of seen) {
        if (!near.sees(eye, i)) {
          seen.delete(i);
          view.remove(entities[i]);
        }
      }
      near.eachSeenBy(eye, (i) => {
        if (!seen.has(i)) {
          seen.add(i);
          view.add(entities[i]);
        }
      });
    }
  }

  return class Wanderers extends Room {
    onCreate() {
      this.autoDispose = false;
      this.state = new State();
      for (const entity of entities) this.state.entities.add(entity);
      // One timer for both, so that each tick has exactly one patch.
      this.setTimestep(() => {
        if (due()) {
          move();
          searchesLeft = SEARCH_EVERY_TICKS;
        }
        // A world that stands still must not take a core from the side whose turn it is.
        if (searchesLeft === 0) return;
        searchesLeft--;
        if (grid) search(grid);
        this.broadcastPatch();
      }, TICK_MILLIS);
      /** @type {number | null} */
      this.patchRate = null;
    }

    /** @param {{view?: View}} client */
    onJoin(client) {
      searchesLeft = SEARCH_EVERY_TICKS;
      if (!grid) return;
      const view = new StateView();
      client.view = view;
      viewers.push({ view, eye: viewers.length * FOLLOWS_EVERY, seen: new Set() });
    }
  };
}
