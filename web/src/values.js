// A value has two forms. The raw form is what travelled (counts of steps, enum indexes, items in the order sent),
// which is what deltas apply to. The presented form is what the game sees.

import { Chunk } from "./chunk.js";
import { malformed, tooLarge } from "./errors.js";
import {
  ANGLE,
  BOOL,
  BYTES,
  DOUBLE,
  ENTITY,
  ENUM,
  FLOAT,
  INT,
  LIST,
  LONG,
  MAP,
  OPTIONAL,
  PLAYER,
  RECORD,
  SET,
  STRING,
  withinLimits,
} from "./types.js";
import { sameBytes } from "./writer.js";

/** @import { Reader } from "./reader.js" */
/** @import { Type } from "./types.js" */

/** @typedef {any} Raw a boolean, number, bigint, string or `Compound`, as its type says */

/**
 * The raw form of a record, a collection, an optional or bytes. Its parts never change, and it remembers how it was
 * presented, so whatever a delta leaves alone stays the same object for the game.
 */
export class Compound {
  /** @type {any} */
  presented = undefined;

  /** @param {any} parts the raw fields or items, or a `Uint8Array` */
  constructor(parts) {
    this.parts = parts;
  }
}

/**
 * @param {Reader} reader
 * @param {Type} type
 * @returns {Raw}
 */
export function readRaw(reader, type) {
  switch (type.kind) {
    case BOOL:
      return reader.flag();
    case INT:
    case LONG: {
      if (!type.big) return inRange(type, reader.sint());
      const value = reader.bigSint();
      if (value < type.big.min || value > type.big.max) throw outOfRange(value);
      return value;
    }
    case FLOAT:
    case DOUBLE: {
      if (type.step > 0) return inRange(type, reader.sint());
      const value = type.kind === FLOAT ? reader.f32() : reader.f64();
      if (!withinLimits(type, value)) throw outOfRange(value);
      return value;
    }
    case ANGLE:
    case ENUM:
    case ENTITY:
    case PLAYER:
      return inRange(type, reader.uint());
    case STRING:
      return reader.text(type.most);
    case BYTES: {
      const bytes = reader.blob();
      fits(type, bytes.length);
      return new Compound(new Uint8Array(bytes));
    }
    case RECORD:
      return new Compound(type.fields.map((field) => readRaw(reader, field.type)));
    default: {
      const items = [];
      for (let left = fits(type, reader.count()); left > 0; left--) items.push(readRaw(reader, type.item));
      return new Compound(items);
    }
  }
}

/**
 * @param {Type} type
 * @param {Raw} raw
 * @returns {any}
 */
export function present(type, raw) {
  switch (type.kind) {
    case FLOAT:
    case DOUBLE:
    case ANGLE:
      return presentNumber(type, raw);
    case ENUM:
      return type.constants[raw];
    default:
      if (typeof raw !== "object") return raw;
      if (raw.presented === undefined) raw.presented = presentParts(type, raw.parts);
      return raw.presented;
  }
}

/**
 * @param {Type} type of any number
 * @param {number} raw
 */
export function presentNumber(type, raw) {
  if (type.kind === ANGLE) return (raw * type.turn) / type.steps;
  if (type.step === 0) return raw;
  const value = type.stepsInOne > 0 ? raw / type.stepsInOne : raw * type.step;
  return Math.min(Math.max(value, type.min), type.max);
}

/**
 * @param {Type} type
 * @param {Raw[]} parts
 */
function presentParts(type, parts) {
  const { fields, item } = type;
  switch (type.kind) {
    case RECORD: {
      const record = { ...type.blank };
      for (let i = 0; i < fields.length; i++) record[fields[i].name] = present(fields[i].type, parts[i]);
      return Object.freeze(record);
    }
    case OPTIONAL:
      return parts.length > 0 ? present(item, parts[0]) : null;
    case LIST:
      return Object.freeze(parts.map((part) => present(item, part)));
    case SET:
      return new Set(parts.map((part) => present(item, part)));
    case MAP: {
      const [key, value] = item.fields;
      return new Map(parts.map((entry) => [present(key.type, entry.parts[0]), present(value.type, entry.parts[1])]));
    }
    default:
      // Bytes cannot be frozen, so the game gets a copy, and cannot spoil the base of the next delta.
      return parts.slice();
  }
}

/**
 * Returns `fresh`, but with the objects of `old` wherever the two are equal. A value that is sent whole again
 * then looks no more changed than it is.
 * @param {Raw} old
 * @param {Raw} fresh just read, and not yet presented
 * @returns {Raw}
 */
export function reuse(old, fresh) {
  if (!(fresh instanceof Compound) || old === undefined) return fresh;
  const { parts } = fresh;
  if (parts instanceof Uint8Array) return sameBytes(old.parts, parts) ? old : fresh;
  let same = parts.length === old.parts.length;
  for (let i = 0; i < parts.length; i++) {
    parts[i] = reuse(old.parts[i], parts[i]);
    same &&= Object.is(parts[i], old.parts[i]);
  }
  return same ? old : fresh;
}

/**
 * @param {Type} type
 * @param {number} integer
 */
export function inRange(type, integer) {
  if (integer < type.low || integer > type.high) throw outOfRange(integer);
  return integer;
}

/**
 * @param {Type} type
 * @param {number} size
 */
export function fits(type, size) {
  if (size > type.most) throw tooLarge(`a size of ${size} passes its type's limit of ${type.most}`);
  return size;
}

/** @param {number | bigint} value */
export function outOfRange(value) {
  return malformed(`${value} is outside its type's limits`);
}

/**
 * @param {any} a a value as the game sees it
 * @param {any} b
 * @returns {boolean}
 */
export function equal(a, b) {
  if (a === b && typeof a === "object") return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return Object.is(a, b);
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (a instanceof Uint8Array) return sameBytes(a, b);
  if (a instanceof Chunk) return Chunk.same(a, b);
  if (Symbol.iterator in a) {
    const [these, those] = [[...a], [...b]];
    return these.length === those.length && these.every((item, i) => equal(item, those[i]));
  }
  const fields = Object.keys(a);
  return fields.length === Object.keys(b).length && fields.every((name) => equal(a[name], b[name]));
}
