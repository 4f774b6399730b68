import { CHANGE, changes, DESPAWN, SPAWN } from "./edit.js";
import { isTheGames, tableOf } from "./edit-fields.js";
import { SINGLETONS } from "./ownership.js";
import { Tx } from "./tx.js";
import { equal } from "./values.js";

/** @import { ChangeLog } from "./change-log.js" */
/** @import { Edit, Entry, FieldChange } from "./edit.js" */
/** @import { ComponentName } from "./game.js" */
/** @import { Component } from "./schema.js" */
/** @import { Setting } from "./tx.js" */

/** @typedef {Map<number, Map<Component, number[]>>} Reads the places of the fields that an edit depends on */

/**
 * The transaction of an edit. It may spawn, despawn and write editable components. The edit depends on the fields that
 * it changes, and on nothing else that it reads unless it says so.
 */
export class EditTx extends Tx {
  #log;
  #reads;

  /**
   * @param {() => ChangeLog} log
   * @param {Setting & { reads: Reads }} setting
   */
  constructor(log, setting) {
    super(log, setting);
    this.#log = log;
    this.#reads = setting.reads;
  }

  /**
   * The edit holds only if the entity still exists. With a component, that must also be as it was when the edit began,
   * or as absent; with fields too, such as "from.x", only those must.
   * @param {number} entity
   * @param {ComponentName} [name]
   * @param {...string} fields
   */
  dependOn(entity, name, ...fields) {
    this.require(this.exists(entity), `entity ${entity} does not exist`);
    const read = this.#reads.get(entity) ?? new Map();
    this.#reads.set(entity, read);
    const component = name === undefined ? undefined : this.#log().state.schema.components.expect(name);
    if (!component) return;
    if (!isTheGames(component)) throw new TypeError(`${name} is the engine's, and an edit cannot depend on it`);
    read.set(component, [...(read.get(component) ?? []), ...tableOf(component).select(fields)]);
  }
}

// In a twin these do nothing, as the server's own run has the effect. No such run follows an edit.
for (const method of ["emit", "emitTo", "emitAt", "afterCommit", "onRollback"]) {
  Object.defineProperty(EditTx.prototype, method, {
    value() {
      throw new Error(`an edit cannot use tx.${method}`);
    },
  });
}

/**
 * What a rule did. Throws, naming the cause, if that is not for an edit to do.
 * @param {ChangeLog} log
 * @param {Reads} reads
 * @returns {Edit}
 */
export function editOf(log, reads) {
  const entities = [...new Set([...log.entities(), ...reads.keys()])].sort((a, b) => a - b);
  return entities.flatMap((entity) => entryOf(log, entity, reads.get(entity)) ?? []);
}

/**
 * @param {ChangeLog} log
 * @param {number} entity
 * @param {Map<Component, number[]> | undefined} read
 * @returns {Entry | undefined}
 */
function entryOf(log, entity, read) {
  const { state } = log;
  const exists = () => state.read(entity, undefined) !== undefined;
  const originals = new Map(log.of(entity));
  for (const component of read?.keys() ?? []) {
    if (!originals.has(component)) originals.set(component, state.read(entity, component));
  }
  const spawns = entity !== SINGLETONS && originals.has(undefined) && originals.get(undefined) === undefined;
  /** @type {FieldChange[]} */
  const named = [];
  for (const [component, before] of originals) {
    if (!component) continue;
    const after = state.read(entity, component);
    const { editable } = tableOf(component);
    if (!editable && exists() && !equal(before, after)) throw notEditable(component);
    if (entity === SINGLETONS && (before === undefined) !== (after === undefined)) {
      throw new Error("an edit cannot add a component to the world entity, or remove one");
    }
    const change = between(component, before, editable ? after : before, read?.get(component) ?? []);
    if (changes(change) || (!spawns && read?.has(component))) named.push(change);
  }
  const bare = () => !state.schema.components.all.some((each) => isTheGames(each) && state.read(entity, each));
  if (entity !== SINGLETONS && (spawns || named.some(({ after }) => !after)) && bare()) log.despawn(entity);
  // A copy has no room to grow, which would be a third of what the history keeps.
  const kept = named.slice();
  if (exists()) {
    return spawns || named.length > 0 || read ? { entity, action: spawns ? SPAWN : CHANGE, changes: kept } : undefined;
  }
  if (spawns) return undefined;
  if (!named.some(changes)) throw new Error(`entity ${entity} has no editable component, so an edit cannot despawn it`);
  return { entity, action: DESPAWN, changes: kept };
}

/**
 * Where both values are there, it names only the fields that differ and those that were read.
 * @param {Component} component
 * @param {any} from
 * @param {any} to
 * @param {number[]} read
 * @returns {FieldChange}
 */
function between(component, from, to, read) {
  const table = tableOf(component);
  const before = from === undefined ? undefined : table.split(from);
  const after = to === undefined ? undefined : table.split(to);
  for (let i = 0; before && after && i < before.length; i++) {
    if (!equal(before[i], after[i])) continue;
    if (!read.includes(i)) before[i] = undefined;
    after[i] = undefined;
  }
  return { table, before, after };
}

/** @param {Component} component */
function notEditable(component) {
  return new Error(
    isTheGames(component)
      ? `${component.name} is not editable`
      : "an edit can only spawn, despawn and write components",
  );
}
