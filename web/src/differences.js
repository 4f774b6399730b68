// What the game is told when a new first view takes the place of the old one.

/** @import { Seat } from "./seat.js" */

/** @typedef {{ name: string, entity: number, before: any, value: any }} Difference `undefined` is absent */

/**
 * Components are matched by name, since the schema may have changed.
 * @param {Seat} old
 * @param {Seat} fresh
 * @returns {Generator<Difference>} removals first
 */
export function* differences(old, fresh) {
  // In another login an id need not be the same thing, so nothing counts as kept.
  const related = old.login === fresh.login;
  for (const { name } of old.schema.components.all) {
    const column = related ? columnOf(fresh, name) : undefined;
    for (const { id, value } of columnOf(old, name)?.ordered() ?? []) {
      if (!column?.get(id)) yield { name, entity: id, before: value, value: undefined };
    }
  }
  for (const { name } of fresh.schema.components.all) {
    const column = related ? columnOf(old, name) : undefined;
    for (const { id, value } of columnOf(fresh, name)?.ordered() ?? []) {
      const before = column?.get(id)?.value;
      if (!equal(before, value)) yield { name, entity: id, before, value };
    }
  }
}

/**
 * @param {Seat} seat
 * @param {string} name
 */
function columnOf({ schema, store }, name) {
  const component = schema.components.find(name);
  return component && store.columns[component.index];
}

/**
 * @param {any} a a value as the game sees it
 * @param {any} b
 * @returns {boolean}
 */
function equal(a, b) {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return Object.is(a, b);
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (Symbol.iterator in a) {
    const [these, those] = [[...a], [...b]];
    return these.length === those.length && these.every((item, i) => equal(item, those[i]));
  }
  const fields = Object.keys(a);
  return fields.length === Object.keys(b).length && fields.every((name) => equal(a[name], b[name]));
}
