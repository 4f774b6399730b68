// What happens to an input's raw value between one tick and the next.

import { defaultRaw, writeRaw } from "./encoding.js";
import { Section, section } from "./sections.js";
import { ANGLE, RECORD } from "./types.js";
import { Compound } from "./values.js";

/** @import { Named } from "./schema.js" */
/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */

/** A value is repeated after this part of the timeout, so that a late message or two does not release it. */
export const RENEWALS_PER_TIMEOUT = 4;

/**
 * An INPUT section, but for its `seen`.
 * @param {Named} input
 * @param {Raw} raw
 */
export function writeInput(input, raw) {
  return writeRaw(section(Section.INPUT).uint(input.index), input.type, raw).finish();
}

/**
 * The later value, with every button down that is down in either.
 * @param {Type} type
 * @param {Raw} earlier
 * @param {Raw} later
 * @returns {Raw}
 */
export function latch(type, earlier, later) {
  if (type.kind !== RECORD) return later;
  return new Compound(
    type.fields.map(
      (field, i) => (field.button && earlier.parts[i] === true) || latch(field.type, earlier.parts[i], later.parts[i]),
    ),
  );
}

/**
 * Hands off the controls. An angle stays, since facing one way is no more neutral than facing another.
 * @param {Type} type
 * @param {Raw} last
 * @returns {Raw}
 */
export function neutral(type, last) {
  if (type.kind !== RECORD) return type.kind === ANGLE ? last : defaultRaw(type);
  return new Compound(type.fields.map((field, i) => neutral(field.type, last.parts[i])));
}
