import { Disconnected } from "./errors.js";
import { BOOL, BYTES, ENTITY, INT, LIST, LONG, PLAYER, STRING } from "./types.js";

/** @import { Catalog, Command, Component } from "./schema.js" */
/** @import { Type } from "./types.js" */

/** @typedef {number | Record<string, number>} Shape a kind, or the kinds of some of a record's fields */

/** @type {Record<string, Shape>} */
const COMPONENTS = {
  $avatar: PLAYER,
  $holder: PLAYER,
  $zone: STRING,
  $map: STRING,
  $jumps: INT,
  $speed: INT,
  $owner: { player: PLAYER, host: BOOL, epoch: LONG, maker: PLAYER },
  $players: { players: LIST, dropped: LIST },
};
const EDIT = { edit: BYTES, map: STRING, lastNew: ENTITY };

/**
 * The client computes with the engine's own values, so it cannot take them to be whatever a schema says.
 * @param {Catalog<Component>} components
 * @param {Catalog<Command>} commands
 */
export function requireEngineTypes(components, commands) {
  for (const { name, type } of components.all) {
    if (Object.hasOwn(COMPONENTS, name)) requireShape(name, type, COMPONENTS[name]);
    else if (name.endsWith("$due")) requireShape(name, type, LONG);
  }
  const edit = commands.find("$edit");
  for (const type of edit ? [edit.type, edit.result] : []) requireShape("$edit", type, EDIT);
}

/**
 * @param {string} name
 * @param {Type | undefined} type
 * @param {Shape} shape
 */
function requireShape(name, type, shape) {
  /** @param {[string, number]} wanted */
  const hasField = ([field, kind]) => type?.fields.some((each) => each.name === field && isOf(each.type, kind));
  if (typeof shape === "number" ? !isOf(type, shape) : !Object.entries(shape).every(hasField)) {
    throw new Disconnected("incompatible", `the server's ${name} is not of the type that this client has for it`);
  }
}

/**
 * The engine's longs are ticks and epochs, which must arrive as numbers and not as bigints.
 * @param {Type | undefined} type
 * @param {number} kind
 */
function isOf(type, kind) {
  return type?.kind === kind && !type.big;
}
