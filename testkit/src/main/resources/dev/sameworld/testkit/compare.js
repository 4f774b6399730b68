import { ANGLE, BYTES, DOUBLE, FLOAT, LIST, MAP, OPTIONAL, RECORD, SET } from "/sameworld/types.js";

/** @import { Chunk } from "/sameworld/chunk.js" */
/** @import { Type } from "/sameworld/types.js" */

/** @typedef {{ path: string, java: any, twin: any }} Difference */

// Java rounds to 32 bits after each operation on floats, and a twin only when it writes.
const ABSOLUTE_TOLERANCE = 1e-5;
const RELATIVE_TOLERANCE = 1e-6;
const MOST_SHOWN = 400;

/**
 * @param {Type} type
 * @param {string} path
 * @param {any} java `undefined` if absent
 * @param {any} twin
 * @returns {Difference | undefined} the first, as deep as it can be named
 */
export function compare(type, path, java, twin) {
  const here = { path, java, twin };
  if (java === twin) return undefined;
  if (java === undefined || twin === undefined || java === null || twin === null) return here;
  switch (type.kind) {
    case FLOAT:
    case DOUBLE:
    case ANGLE:
      return Math.abs(java - twin) <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * Math.abs(java) ? undefined : here;
    case BYTES:
      return java.join() === twin.join() ? undefined : here;
    case OPTIONAL:
      return compare(type.item, path, java, twin);
    case RECORD:
      return type.fields
        .map((field) => compare(field.type, `${path}.${field.name}`, java[field.name], twin[field.name]))
        .find(Boolean);
    case LIST:
      if (java.length !== twin.length) return here;
      return Array.from(java, (item, i) => compare(type.item, `${path}[${i}]`, item, twin[i])).find(Boolean);
    case SET:
      return sameItems(type.item, [...java], [...twin]) ? undefined : here;
    case MAP:
      return sameItems(type.item, entriesOf(java), entriesOf(twin)) ? undefined : here;
    default:
      return here;
  }
}

/**
 * @param {string} grid
 * @param {Chunk} java
 * @param {Chunk} twin
 * @param {string} [side] what to call the second
 * @returns {string[]} the first cell that differs, if any does
 */
export function compareCells(
  grid,
  { minX, minY, minZ, sizeX, sizeY, cells: java },
  { cells: twin },
  side = "the twin",
) {
  const i = java.findIndex((cell, index) => cell !== twin[index]);
  const at = [minX + (i % sizeX), minY + (Math.floor(i / sizeX) % sizeY), minZ + Math.floor(i / sizeX / sizeY)];
  return i < 0 ? [] : [`the cell of ${grid} at ${at.join(", ")} is ${java[i]} in Java, and ${twin[i]} in ${side}`];
}

/** @param {unknown} value */
export function show(value) {
  if (value === undefined) return "absent";
  const text = JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return String(part);
    return part instanceof Set || part instanceof Map || part instanceof Uint8Array ? [...part] : part;
  });
  return text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}...` : text;
}

/** @param {Map<unknown, unknown>} map */
function entriesOf(map) {
  return Array.from(map, ([key, value]) => ({ key, value }));
}

/**
 * @param {Type} type
 * @param {unknown[]} java
 * @param {unknown[]} twin in any order. It is used up
 */
function sameItems(type, java, twin) {
  for (const item of java) {
    const match = twin.findIndex((other) => !compare(type, "", item, other));
    if (match < 0) return false;
    twin.splice(match, 1);
  }
  return twin.length === 0;
}
