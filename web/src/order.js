import { BYTES, MAP, RECORD } from "./types.js";

/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */

/**
 * Puts a set's items or a map's entries in the order in which the server keeps them, which is what a patch counts in.
 * @param {Type} type
 * @param {Raw[]} items
 */
export function sortItems({ kind, item }, items) {
  if (kind === MAP) items.sort((a, b) => compare(item.fields[0].type, a.parts[0], b.parts[0]));
  else items.sort((a, b) => compare(item, a, b));
}

/**
 * @param {Type} type
 * @param {Raw} a
 * @param {Raw} b
 * @returns {number}
 */
function compare(type, a, b) {
  if (typeof a !== "object") return a < b ? -1 : a > b ? 1 : Number(Object.is(b, -0)) - Number(Object.is(a, -0));
  const longer = a.parts.length - b.parts.length;
  let order = type.kind === BYTES ? 0 : longer;
  for (let i = 0; order === 0 && i < Math.min(a.parts.length, b.parts.length); i++) {
    const [left, right] = [a.parts[i], b.parts[i]];
    // Bytes count as signed.
    if (type.kind === BYTES) order = (left ^ 0x80) - (right ^ 0x80);
    else order = compare(type.kind === RECORD ? type.fields[i].type : type.item, left, right);
  }
  return order || longer;
}
