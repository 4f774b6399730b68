// Reads what PredictionTrace.java and TracedChanges.java write.

import { readWhole } from "/sameworld/chunk-codec.js";
import { exactOf, readType } from "/sameworld/types.js";
import { present, readRaw } from "/sameworld/values.js";

/** @import { Reader } from "/sameworld/reader.js" */
/** @import { Component, Schema } from "/sameworld/schema.js" */

/** @typedef {{ entity: number, component: Component | undefined, value: any }} Write */
/** @typedef {ReturnType<typeof readPrediction>} Prediction */

const OUTCOMES = /** @type {const} */ (["done", "refused", "failed"]);

/**
 * @param {Reader} reader
 * @param {Schema} schema
 */
export function readPrediction(reader, schema) {
  const message = { index: 0, flags: 1, predicted: true, name: reader.text(), type: readType(reader) };
  const writes = () => reader.list(() => readWrite(reader, schema));
  return {
    message,
    value: present(message.type, readRaw(reader, message.type)),
    player: reader.uint(),
    tick: reader.uint(),
    ids: reader.list(() => reader.uint()),
    /** Since the last prediction. */
    worldChanges: writes(),
    seenChanges: writes(),
    /** What the handler did. */
    writes: writes(),
    outcome: OUTCOMES[reader.byte()],
    reason: reader.text(),
  };
}

/**
 * @param {Reader} reader
 * @param {Schema} schema
 * @returns {Write}
 */
export function readWrite(reader, { components, grids }) {
  const number = reader.uint();
  if (number > components.all.length) {
    const grid = grids.at(number - components.all.length - 1);
    const place = grid.readPlace(reader);
    const value = reader.flag() ? readWhole(grid, place, reader.blob()) : undefined;
    return { entity: grid.idOf(place), component: grid.column, value };
  }
  const entity = reader.uint();
  const component = number === 0 ? undefined : components.at(number - 1);
  if (!reader.flag()) return { entity, component, value: undefined };
  const type = component && exactOf(component.type);
  return { entity, component, value: type ? present(type, readRaw(reader, type)) : true };
}
