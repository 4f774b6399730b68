// What the game allows an owner to do. The server judges; asking here names a mistake where it is made.

import { CHANGE, DESPAWN } from "./proposal.js";

/** @import { Emitted, Values, Write } from "./draft.js" */
/** @import { Component } from "./schema.js" */
/** @import { State } from "./state.js" */

/** Flags of a component. */
export const WRITTEN = 4;
const SPAWNED = 8;
const SPAWNED_BY_HOST = 16;
const GIVEN = 32;
export const KIND = 64;

/** A flag of an event. */
const FROM_OWNERS = 2;

/**
 * @param {State} state as it is after the write
 * @param {Write} write
 * @param {number} writer
 * @param {boolean} hosts whether the entity is the host's, or is spawned as such
 * @returns {string | undefined} why it is not allowed
 */
export function objectionToWrite(state, { entity, action, recipient, changes }, writer, hosts) {
  const [spawned, spawnable] = hosts ? [SPAWNED_BY_HOST, "spawnableByHost"] : [SPAWNED, "spawnable"];
  const spawns = action !== CHANGE && action !== DESPAWN;
  /** @param {number} flags */
  const hasKind = (flags) =>
    state.schema.components.all.some(
      (component) =>
        (component.flags & flags) !== 0 &&
        ((action !== CHANGE && changes.has(component)) || state.read(entity, component) !== undefined),
    );
  /** @type {(component: Component, values: Values) => string | undefined} */
  const objectionTo = ({ name, flags }, { before, after }) => {
    if (name === "$avatar" || name === "$holder") {
      if (hosts || (spawns && after === writer)) return undefined;
      return "a player can become the holder only of what they spawn, as they spawn it";
    }
    if (flags & KIND && spawns) return flags & spawned ? undefined : `${name} is not ${spawnable}`;
    if (flags & KIND && (before === undefined || after === undefined)) {
      return `${name} says what may be done with its entity, so only the server can add or remove it`;
    }
    return flags & WRITTEN ? undefined : `${name} is not writtenByOwner`;
  };

  if (action === DESPAWN)
    return hasKind(SPAWNED | spawned) ? undefined : "despawning takes a component that is spawnable";
  if (spawns && !hasKind(spawned)) return `spawning takes a component that is ${spawnable}`;
  if (recipient !== undefined && !hasKind(GIVEN)) return "handing an entity over takes a component that is givable";
  for (const [component, values] of changes) {
    const objection = objectionTo(component, values);
    if (objection) return objection;
  }
  return undefined;
}

/**
 * @param {Emitted} emitted
 * @param {Write[]} writes of the same transaction
 * @param {boolean} isHost
 * @returns {string | undefined} why it is not allowed
 */
export function objectionToEvent({ event, to, at }, writes, isHost) {
  if (!(event.flags & FROM_OWNERS)) return `${event.name} is not among the events that are emittedByOwners`;
  if (isHost || (to === 0 && writes.some(({ entity }) => entity === at))) return undefined;
  return "a client that is not the host can emit only at an entity that it owns";
}
