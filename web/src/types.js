import { malformed, tooLarge } from "./errors.js";

/** @import { Reader } from "./reader.js" */

export const BOOL = 0;
export const INT = 1;
export const LONG = 2;
export const FLOAT = 3;
export const DOUBLE = 4;
export const ANGLE = 5;
export const ENUM = 6;
export const STRING = 7;
export const BYTES = 8;
export const ENTITY = 9;
export const PLAYER = 10;
export const OPTIONAL = 11;
export const LIST = 12;
export const SET = 13;
export const MAP = 14;
export const RECORD = 15;

export const MOST_STEPS = 2 ** 48;
const MOST_DEPTH = 32;
/** Of a record's fields, an enum's constants, or the types of one sort. */
const MOST_DECLARATIONS = 4096;
const MOST_NAME_LENGTH = 256;

/** @typedef {{ name: string, button: boolean, type: Type }} Field */

/** One class serves every kind, so that the decoder's hot loops meet a single shape. */
export class Type {
  /** The limits of a number, as the game sees it. */
  min = 0;
  max = 0;
  /** The limits of a number that travels as an integer: itself, a count of steps, an index or an id. */
  low = 0;
  high = 0;
  /** @type {{ min: bigint, max: bigint } | undefined} the limits of a long that a number cannot hold */
  big = undefined;
  step = 0;
  /** How many steps make 1, or 0 if no whole number does. */
  stepsInOne = 0;
  /** Of an angle. */
  steps = 0;
  turn = 0;
  /** The most code points, bytes or items. */
  most = 0;
  /** @type {string[]} */
  constants = [];
  /** @type {Field[]} */
  fields = [];
  /**
   * @type {Record<string, any>} A record's fields, for each value to start as a copy of. That is several times quicker
   *   than adding them by name, and makes even "__proto__" an ordinary field. They are null because V8 makes a new box
   *   for each read of a field that has only ever held numbers
   */
  blank = {};
  /** @type {Type} the items of an optional or a collection; a map's are records of key and value */
  item = this;
  /** How many residuals DELTAS gives for it: one, unless it is a record. */
  leaves = 1;
  /** How many of those leaves have predicted motion. */
  lanes = 0;
  /** Whether it holds anything to interpolate. */
  blends = false;
  /** @type {Type | undefined} kept by `exactOf` */
  exact = undefined;

  /** @param {number} kind */
  constructor(kind) {
    this.kind = kind;
  }
}

/** @param {Reader} reader at any name in a schema */
export function readName(reader) {
  return reader.text(MOST_NAME_LENGTH);
}

/**
 * @template T
 * @param {Reader} reader
 * @param {(index: number) => T} readOne
 */
export function readDeclarations(reader, readOne) {
  return reader.list(readOne, MOST_DECLARATIONS);
}

/**
 * @param {Reader} reader
 * @returns {Type}
 */
export function readType(reader, depth = 1) {
  if (depth > MOST_DEPTH) throw tooLarge(`a type nests more than ${MOST_DEPTH} deep`);
  const type = new Type(reader.byte());
  const inner = () => readType(reader, depth + 1);
  switch (type.kind) {
    case BOOL:
      type.high = 1;
      return type;
    case INT:
      type.low = type.min = reader.sint();
      type.high = type.max = reader.sint();
      return check(type, -(2 ** 31) <= type.min && type.min <= type.max && type.max < 2 ** 31);
    case LONG:
      return readLong(reader, type);
    case FLOAT:
    case DOUBLE:
      return readReal(reader, type);
    case ANGLE:
      type.steps = reader.uint();
      type.turn = reader.f64();
      type.high = type.steps - 1;
      type.blends = true;
      return check(type, type.steps >= 2 && type.steps <= 2 ** 24 && type.turn > 0 && Number.isFinite(type.turn));
    case ENUM:
      type.constants = readDeclarations(reader, () => readName(reader));
      type.high = type.constants.length - 1;
      return check(type, type.high >= 0);
    case STRING:
    case BYTES:
      type.most = reader.uint();
      return type;
    case ENTITY:
    case PLAYER:
      type.high = type.max = Number.MAX_SAFE_INTEGER;
      return type;
    case OPTIONAL:
    case LIST:
    case SET:
      type.most = type.kind === OPTIONAL ? 1 : reader.uint();
      type.item = inner();
      return type;
    case MAP:
      type.most = reader.uint();
      type.item = record(["key", "value"].map((name) => ({ name, button: false, type: inner() })));
      return type;
    case RECORD: {
      const fields = readDeclarations(reader, () => ({
        name: readName(reader),
        button: (reader.byte() & 1) === 1,
        type: inner(),
      }));
      const distinct = new Set(fields.map((field) => field.name)).size === fields.length;
      return check(record(fields), distinct && (depth === 1 || fields.length > 0));
    }
    default:
      throw malformed(`unknown kind of type ${type.kind}`);
  }
}

/**
 * The type of the same values as a rule holds them: with no steps, and with angles as doubles.
 * @param {Type} type
 * @returns {Type}
 */
export function exactOf(type) {
  if (type.exact) return type.exact;
  const exact = Object.assign(new Type(type.kind), type, { step: 0, lanes: 0 });
  if (type.kind === ANGLE) Object.assign(exact, { kind: DOUBLE, min: -Infinity, max: Infinity });
  if (type.step > 0) {
    exact.min = Math.max(type.min, -MOST_STEPS * type.step);
    exact.max = Math.min(type.max, MOST_STEPS * type.step);
  }
  exact.fields = type.fields.map((field) => ({ ...field, type: exactOf(field.type) }));
  exact.item = type.item === type ? exact : exactOf(type.item);
  type.exact = exact;
  return exact;
}

/**
 * Whether values of one type can stand in for those of the other.
 * @param {Type} a
 * @param {Type} b
 * @returns {boolean}
 */
export function sameShape(a, b) {
  return (
    a.kind === b.kind &&
    a.fields.length === b.fields.length &&
    a.fields.every(({ name, type }, i) => name === b.fields[i].name && sameShape(type, b.fields[i].type)) &&
    (a.item === a || sameShape(a.item, b.item))
  );
}

/**
 * @param {Type} type
 * @param {number} value
 */
export function countSteps(type, value) {
  return Math.floor(value / type.step + 0.5);
}

/**
 * Whether an exact float or double is within its limits. A float's limits are rounded as it is, or the float
 * nearest to a limit of 0.1 would lie outside it.
 * @param {Type} type
 * @param {number} value
 */
export function withinLimits(type, value) {
  if (type.kind === DOUBLE) return Number.isFinite(value) && value >= type.min && value <= type.max;
  const float = Math.fround(value);
  return Number.isFinite(float) && float >= Math.fround(type.min) && float <= Math.fround(type.max);
}

/**
 * @param {Reader} reader
 * @param {Type} type
 */
function readLong(reader, type) {
  const min = reader.bigSint();
  const max = reader.bigSint();
  type.low = type.min = Number(min);
  type.high = type.max = Number(max);
  if (!Number.isSafeInteger(type.min) || !Number.isSafeInteger(type.max)) type.big = { min, max };
  return check(type, min <= max);
}

/**
 * @param {Reader} reader
 * @param {Type} type
 */
function readReal(reader, type) {
  type.step = reader.f64();
  type.min = reader.f64();
  type.max = reader.f64();
  type.blends = true;
  if (type.step > 0) {
    const n = Math.floor(1 / type.step + 0.5);
    type.stepsInOne = Math.abs(n * type.step - 1) < 1e-12 ? n : 0;
    type.low = Math.max(countSteps(type, type.min), -MOST_STEPS);
    type.high = Math.min(countSteps(type, type.max), MOST_STEPS);
  }
  if (type.step > 0 || type.kind === FLOAT) type.lanes = 1;
  return check(type, type.step >= 0 && Number.isFinite(type.step) && type.min <= type.max);
}

/** @param {Field[]} fields */
function record(fields) {
  const type = new Type(RECORD);
  type.fields = fields;
  type.blank = Object.fromEntries(fields.map(({ name }) => [name, null]));
  type.lanes = fields.reduce((sum, field) => sum + field.type.lanes, 0);
  type.blends = fields.some((field) => field.type.blends);
  type.leaves = fields.reduce((sum, field) => sum + field.type.leaves, 0);
  return type;
}

/**
 * @param {Type} type
 * @param {boolean} valid
 */
function check(type, valid) {
  if (!valid) throw malformed(`a type of kind ${type.kind} has impossible parameters`);
  return type;
}
