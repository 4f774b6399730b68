import { malformed } from "./errors.js";
import { ANGLE, BOOL, BYTES, DOUBLE, ENUM, FLOAT, INT, LIST, MAP, OPTIONAL, RECORD, SET } from "./types.js";
import { Compound, fits, inRange, readRaw } from "./values.js";

/** @import { Reader } from "./reader.js" */
/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */

/**
 * Reads a delta and applies it.
 * @param {Reader} reader
 * @param {Type} type
 * @param {Raw} old
 * @returns {Raw} `old` itself if nothing changed
 */
export function readDelta(reader, type, old) {
  switch (type.kind) {
    case RECORD:
      return readFields(reader, type, old);
    case FLOAT:
    case DOUBLE:
      if (type.step === 0) break;
      return inRange(type, old + reader.sgamma());
    case BOOL:
      return reader.bit() === 1 ? !old : old;
    case INT:
    case ENUM:
      return inRange(type, old + reader.sgamma());
    case ANGLE:
      return turned(type, old, reader.sgamma());
    case BYTES:
      return reader.bit() === 1 ? readSplice(reader, type, old.parts) : old;
    case OPTIONAL:
    case LIST:
    case SET:
    case MAP:
      return readHunks(reader, type, old);
  }
  return reader.bit() === 1 ? readRaw(reader, type) : old;
}

/**
 * @param {Type} angle
 * @param {number} old
 * @param {number} by
 */
export function turned({ steps }, old, by) {
  const sum = old + by;
  // A remainder is slow, and seldom needed.
  return sum >= 0 && sum < steps ? sum : (old + (by % steps) + steps) % steps;
}

/**
 * @param {Reader} reader
 * @param {Type} type
 * @param {Compound} old
 */
function readFields(reader, { fields }, old) {
  let parts = old.parts;
  for (let i = 0; i < fields.length; i++) {
    const part = readDelta(reader, fields[i].type, parts[i]);
    if (Object.is(part, parts[i])) continue;
    if (parts === old.parts) parts = parts.slice();
    parts[i] = part;
  }
  return parts === old.parts ? old : new Compound(parts);
}

/**
 * @param {Reader} reader
 * @param {Type} type
 * @param {Uint8Array} old
 */
function readSplice(reader, type, old) {
  const start = reader.uint();
  const end = reader.uint();
  const between = reader.blob();
  if (start + end > old.length) throw malformed("a delta keeps more bytes than there are");
  const bytes = new Uint8Array(fits(type, start + between.length + end));
  bytes.set(old.subarray(0, start));
  bytes.set(between, start);
  bytes.set(old.subarray(old.length - end), start + between.length);
  return new Compound(bytes);
}

/**
 * @param {Reader} reader
 * @param {Type} type
 * @param {Compound} old
 */
function readHunks(reader, type, old) {
  let hunks = reader.gamma();
  if (hunks === 0) return old;
  const source = old.parts;
  const items = [];
  let next = 0;
  for (; hunks > 0; hunks--) {
    const kept = reader.gamma();
    const changed = reader.gamma();
    const removed = reader.gamma();
    const inserted = reader.gamma();
    if (next + kept + changed + removed > source.length) throw malformed("a hunk passes the end of its sequence");
    if (inserted > reader.remaining) throw malformed("a hunk inserts more items than bytes remain");
    fits(type, items.length + kept + changed + inserted);
    for (let i = 0; i < kept; i++) items.push(source[next++]);
    for (let i = 0; i < changed; i++) items.push(readDelta(reader, type.item, source[next++]));
    next += removed;
    for (let i = 0; i < inserted; i++) items.push(readRaw(reader, type.item));
  }
  while (next < source.length) items.push(source[next++]);
  fits(type, items.length);
  return new Compound(items);
}
