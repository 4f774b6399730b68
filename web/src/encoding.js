// The game's values on their way out: checked against the server's types, then written.

import { InvalidValue, UnknownConstant } from "./errors.js";
import { sortItems } from "./order.js";
import { countCodePoints } from "./reader.js";
import {
  ANGLE,
  BOOL,
  BYTES,
  countSteps,
  DOUBLE,
  ENTITY,
  ENUM,
  exactOf,
  FLOAT,
  INT,
  LONG,
  MAP,
  MOST_STEPS,
  OPTIONAL,
  PLAYER,
  RECORD,
  SET,
  STRING,
  withinLimits,
} from "./types.js";
import { Compound, present } from "./values.js";
import { Writer } from "./writer.js";

/** @import { Warn } from "./errors.js" */
/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */

const NUMBERS = [INT, LONG, FLOAT, DOUBLE, ANGLE, ENTITY, PLAYER];

/**
 * @param {Type} type
 * @param {any} value `undefined` stands for the type's default
 * @param {string} path names the value in errors and warnings
 * @param {Warn} warn
 * @returns {Raw}
 * @throws {InvalidValue}
 */
export function toRaw(type, value, path, warn) {
  if (value === undefined) return defaultRaw(type);
  switch (type.kind) {
    case BOOL:
      if (typeof value !== "boolean") throw invalid(path, "true or false", value);
      return value;
    case INT:
    case LONG:
    case ENTITY:
    case PLAYER: {
      const { min, max } = type.big ?? type;
      const whole = typeof value === "bigint" || Number.isSafeInteger(value);
      if (!whole || value < min || value > max) throw invalid(path, `an integer from ${min} to ${max}`, value);
      return type.big ? BigInt(value) : Number(value) || 0; // An integer has no -0.
    }
    case FLOAT:
    case DOUBLE: {
      if (typeof value !== "number" || !withinLimits(type, value)) {
        throw invalid(path, `a finite number from ${type.min} to ${type.max}`, value);
      }
      if (type.step === 0) return type.kind === FLOAT ? Math.fround(value) : value;
      const count = countSteps(type, Math.min(Math.max(value, type.min), type.max));
      if (Math.abs(count) > MOST_STEPS) throw invalid(path, `within 2^48 steps of ${type.step} from 0`, value);
      return count;
    }
    case ANGLE: {
      const count = typeof value === "number" ? Math.floor((value / type.turn) * type.steps + 0.5) : Number.NaN;
      if (!Number.isFinite(count)) throw invalid(path, "a finite angle", value);
      return ((count % type.steps) + type.steps) % type.steps;
    }
    case ENUM: {
      const index = type.constants.indexOf(value);
      if (index >= 0) return index;
      const error = invalid(path, `one of ${type.constants.join(", ")}`, value);
      throw typeof value === "string" ? new UnknownConstant(error.message) : error;
    }
    case STRING:
      if (typeof value !== "string" || /\p{Surrogate}/u.test(value)) throw invalid(path, "well-formed text", value);
      checkSize(type, countCodePoints(value), path, "code points");
      return value;
    case BYTES:
      if (!(value instanceof Uint8Array)) throw invalid(path, "a Uint8Array", value);
      checkSize(type, value.length, path, "bytes");
      return new Compound(new Uint8Array(value));
    case OPTIONAL:
      return new Compound(value === null ? [] : [toRaw(type.item, value, path, warn)]);
    case RECORD:
      return recordToRaw(type, value, path, warn);
    default:
      return collectionToRaw(type, value, path, warn);
  }
}

/**
 * @param {Writer} writer
 * @param {Type} type
 * @param {Raw} raw
 * @returns {Writer}
 */
export function writeRaw(writer, type, raw) {
  switch (type.kind) {
    case BOOL:
      return writer.byte(raw ? 1 : 0);
    case INT:
    case LONG:
      return writer.sint(raw);
    case FLOAT:
    case DOUBLE:
      if (type.step > 0) return writer.sint(raw);
      return type.kind === FLOAT ? writer.f32(raw) : writer.f64(raw);
    case ANGLE:
    case ENUM:
    case ENTITY:
    case PLAYER:
      return writer.uint(raw);
    case STRING:
      return writer.text(raw);
    case BYTES:
      return writer.blob(raw.parts);
    case RECORD:
      writer.values += 1 + type.fields.length;
      for (const [i, field] of type.fields.entries()) writeRaw(writer, field.type, raw.parts[i]);
      return writer;
    default:
      writer.count(raw.parts.length);
      for (const part of raw.parts) writeRaw(writer, type.item, part);
      return writer;
  }
}

/**
 * @param {Type} type
 * @param {unknown} value
 * @param {string} path
 * @param {Warn} warn
 * @throws {InvalidValue}
 */
export function encode(type, value, path, warn) {
  return writeRaw(new Writer(), type, toRaw(type, value, path, warn)).finish();
}

/**
 * A frozen copy, as a rule on the server would hold it: not rounded to steps, but with floats of 32 bits.
 * @param {Type} type
 * @param {unknown} value
 * @param {string} path
 * @param {Warn} warn
 * @throws {InvalidValue}
 */
export function asHeld(type, value, path, warn) {
  return present(exactOf(type), toRaw(exactOf(type), value, path, warn));
}

/**
 * @param {Type} type
 * @returns {Raw}
 */
export function defaultRaw(type) {
  if (type.big) return type.big.min > 0n ? type.big.min : type.big.max < 0n ? type.big.max : 0n;
  if (type.kind === ENUM || NUMBERS.includes(type.kind)) {
    const nearest = Math.min(Math.max(0, type.min), type.max);
    return type.step > 0 ? countSteps(type, nearest) : nearest;
  }
  if (type.kind === BOOL) return false;
  if (type.kind === STRING) return "";
  return new Compound(type.kind === BYTES ? new Uint8Array() : type.fields.map((field) => defaultRaw(field.type)));
}

/**
 * @param {Type} type
 * @param {any} value
 * @param {string} path
 * @param {Warn} warn
 */
function recordToRaw({ fields }, value, path, warn) {
  if (!isObject(value) || collectionName(value)) throw invalid(path, "an object with named fields", value);
  // A class's getters count, but what every object inherits, such as "constructor", does not.
  const given = fields.map(({ name }) =>
    name in Object.prototype && !Object.hasOwn(value, name) ? undefined : value[name],
  );
  const missing = fields[given.indexOf(undefined)];
  for (const key of Object.keys(value)) {
    if (value[key] === undefined || fields.some((field) => field.name === key)) continue;
    const unknown = `the server's ${path} has no field "${key}"`;
    if (missing) throw new InvalidValue(`${unknown}, and its "${missing.name}" is missing: a rename or a typo?`);
    warn(`${unknown}, so it is left out`);
  }
  return new Compound(fields.map((field, i) => toRaw(field.type, given[i], `${path}.${field.name}`, warn)));
}

/**
 * @param {Type} type
 * @param {any} value
 * @param {string} path
 * @param {Warn} warn
 */
function collectionToRaw(type, value, path, warn) {
  const { item } = type;
  let items;
  if (type.kind === MAP) {
    const entries = entriesOf(item.fields[0].type, value, path);
    items = entries.map((entry) => toRaw(item, { key: entry[0], value: entry[1] }, `${path}[]`, warn));
    const keys = new Set(items.map((entry) => identify(item.fields[0].type, entry.parts[0])));
    if (keys.size < items.length) throw new InvalidValue(`${path} has two keys that would travel as the same one`);
  } else {
    if (!isObject(value) || !(Symbol.iterator in value)) throw invalid(path, "an array or a Set", value);
    items = Array.from(value, (each) => toRaw(item, each, `${path}[]`, warn));
    if (type.kind === SET) items = [...new Map(items.map((raw) => [identify(item, raw), raw])).values()];
  }
  checkSize(type, items.length, path, "items");
  if (type.kind === SET || type.kind === MAP) sortItems(type, items);
  return new Compound(items);
}

/**
 * @param {Type} keyType
 * @param {any} value a Map, an array of pairs or a plain object
 * @param {string} path
 * @returns {unknown[][]}
 */
function entriesOf(keyType, value, path) {
  if (!isObject(value)) throw invalid(path, "a Map or an object", value);
  if (!(Symbol.iterator in value)) return Object.entries(value).map(([key, each]) => [parseKey(keyType, key), each]);
  const entries = [...value];
  if (!entries.every((entry) => Array.isArray(entry) && entry.length === 2)) throw invalid(path, "pairs", value);
  return entries;
}

/**
 * An object's keys are strings, whatever they were written as.
 * @param {Type} type
 * @param {string} key
 */
function parseKey(type, key) {
  if (type.kind === LONG && /^-?\d+$/.test(key)) return BigInt(key);
  if (type.kind === BOOL && (key === "true" || key === "false")) return key === "true";
  return NUMBERS.includes(type.kind) && String(Number(key)) === key ? Number(key) : key;
}

/**
 * Something that is equal for two values just when their bytes on the wire are.
 * @param {Type} type
 * @param {Raw} raw
 */
function identify(type, raw) {
  return writeRaw(new Writer(), type, raw).finish().join();
}

/**
 * @param {unknown} value
 * @returns {boolean}
 */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/**
 * Being iterable is not enough, for the vector classes of graphics libraries are, and make good records.
 * @param {unknown} value
 */
function collectionName(value) {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return "an array";
  if (value instanceof Map) return "a Map";
  return value instanceof Set ? "a Set" : undefined;
}

/**
 * @param {Type} type
 * @param {number} size
 * @param {string} path
 * @param {string} unit
 */
function checkSize(type, size, path, unit) {
  if (size > type.most) throw new InvalidValue(`${path} has ${size} ${unit}, but may have at most ${type.most}`);
}

/**
 * @param {string} path
 * @param {string} expected
 * @param {unknown} value
 */
function invalid(path, expected, value) {
  let shown = isObject(value) ? (collectionName(value) ?? "an object") : String(value).slice(0, 40);
  if (typeof value === "string") shown = JSON.stringify(shown);
  return new InvalidValue(`${path} must be ${expected}, not ${shown}`);
}
