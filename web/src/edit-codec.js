// The bytes of an edit, which travel in the command `$edit` and in its result.

import { sameFields, tableOf } from "./edit-fields.js";
import { toRaw, writeRaw } from "./encoding.js";
import { malformed, Refusal } from "./errors.js";
import { Reader } from "./reader.js";
import { present, readRaw } from "./values.js";
import { Writer } from "./writer.js";

/** @import { Edit, FieldChange } from "./edit.js" */
/** @import { Warn } from "./errors.js" */
/** @import { Schema } from "./schema.js" */

const [ABSENT, ADD, REMOVE, FIELDS] = [0, 1, 2, 3];

/**
 * @param {Edit} edit
 * @param {Schema} schema which need not be the one that the edit was made under
 * @param {Warn} warn
 * @throws {Refusal | RangeError} if the edit no longer fits it
 */
export function writeEdit(edit, schema, warn) {
  const writer = new Writer().uint(edit.length);
  let previous = 0;
  for (const { entity, action, changes } of edit) {
    writer.uint(entity - previous).uint(4 * changes.length + action);
    for (const change of changes) writeChange(writer, change, schema, warn);
    previous = entity;
  }
  return writer.finish();
}

/**
 * @param {Writer} writer
 * @param {FieldChange} change
 * @param {Schema} schema
 * @param {Warn} warn
 */
function writeChange(writer, { table, before, after }, schema, warn) {
  const component = schema.components.find(table.name);
  if (!component || !sameFields(tableOf(component), table)) {
    throw new Refusal(`${table.name} has changed on the server since the edit was made`, { kind: "invalid" });
  }
  writer.uint(4 * component.index + (before ? REMOVE : ABSENT) + (after ? 1 : 0));
  for (const [i, { name, type }] of tableOf(component).fields.entries()) {
    if (before && after && before[i] !== undefined) writer.uint(2 * (i + 1) + (after[i] === undefined ? 0 : 1));
    if (before?.[i] !== undefined) writeRaw(writer, type, toRaw(type, before[i], name, warn));
    if (after?.[i] !== undefined) writeRaw(writer, type, toRaw(type, after[i], name, warn));
  }
  if (before && after) writer.uint(0);
}

/**
 * @param {Uint8Array} bytes
 * @param {Schema} schema
 * @returns {Edit}
 */
export function readEdit(bytes, schema) {
  const reader = new Reader(bytes);
  let entity = 0;
  const edit = reader.list(() => {
    entity += reader.uint();
    const head = reader.uint();
    if (head % 4 === 3 || head / 4 > reader.remaining + 1) throw malformed("an edit's entry is not valid");
    const changes = Array.from({ length: Math.floor(head / 4) }, () => readChange(reader, schema));
    return { entity, action: head % 4, changes };
  });
  reader.end();
  return edit;
}

/**
 * @param {Reader} reader
 * @param {Schema} schema
 * @returns {FieldChange}
 */
function readChange(reader, schema) {
  const head = reader.uint();
  const table = tableOf(schema.components.at(Math.floor(head / 4)));
  /** @param {typeof table.fields[0]} field */
  const read = ({ type }) => present(type, readRaw(reader, type));
  if (head % 4 === ADD) return { table, after: table.fields.map(read) };
  if (head % 4 === REMOVE) return { table, before: table.fields.map(read) };
  if (head % 4 !== FIELDS) return { table };
  const [before, after] = [0, 1].map(() => Array(table.fields.length).fill(undefined));
  for (let next = reader.uint(); next !== 0; next = reader.uint()) {
    const i = Math.floor(next / 2) - 1;
    if (!table.fields[i]) throw malformed(`${table.name} has no field number ${i}`);
    before[i] = read(table.fields[i]);
    if (next % 2 === 1) after[i] = read(table.fields[i]);
  }
  return { table, before, after };
}
