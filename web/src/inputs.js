import { toRaw, writeRaw } from "./encoding.js";
import { InvalidValue, UnknownConstant } from "./errors.js";
import { MESSAGE_BYTES, Section, section } from "./sections.js";
import { RECORD } from "./types.js";
import { Compound } from "./values.js";
import { sameBytes } from "./writer.js";

/** @import { Warn } from "./errors.js" */
/** @import { Named, Schema } from "./schema.js" */
/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */
/** @import { Writer } from "./writer.js" */

/** The player's controls. Only the latest value of each matters, except that no press of a button is lost. */
export class Inputs {
  #schema;
  #warn;
  /** @type {Map<Named, { latest: Raw, latched: Raw }>} what the next batch is to hold */
  #due = new Map();
  /** @type {Map<Named, { bytes: Uint8Array, atMs: number }>} */
  #sent = new Map();

  /**
   * @param {Schema} schema
   * @param {Warn} warn
   */
  constructor(schema, warn) {
    this.#schema = schema;
    this.#warn = warn;
  }

  get due() {
    return this.#due.size > 0;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {number} nowMs
   * @throws {InvalidValue}
   */
  give(name, value, nowMs) {
    const input = this.#schema.inputs.expect(name);
    const latest = input && this.#toRaw(input, value);
    if (input === undefined || latest === undefined) return;
    const bytes = write(input, latest);
    const most = Math.min(MESSAGE_BYTES, this.#schema.maxSectionBytes);
    if (bytes.length > most) throw new InvalidValue(`${name} takes ${bytes.length} bytes, but may take ${most}`);

    const due = this.#due.get(input);
    const sent = this.#sent.get(input);
    const fresh = sent !== undefined && nowMs - sent.atMs < this.#schema.inputTimeoutMs / 4;
    if (!due && fresh && sameBytes(bytes, sent.bytes)) return;
    this.#due.set(input, { latest, latched: due ? latch(input.type, due.latched, latest) : latest });
  }

  /**
   * @param {Writer} batch
   * @param {number} nowMs
   */
  writeTo(batch, nowMs) {
    for (const [input, { latest, latched }] of [...this.#due]) {
      const bytes = write(input, latched);
      if (batch.length + bytes.length > MESSAGE_BYTES) continue;
      batch.raw(bytes);
      this.#sent.set(input, { bytes, atMs: nowMs });
      this.#due.delete(input);
      // The release follows by itself, for a game that gives input only when a key changes.
      if (!sameBytes(bytes, write(input, latest))) this.#due.set(input, { latest, latched: latest });
    }
  }

  /**
   * @param {Named} input
   * @param {unknown} value
   * @returns {Raw | undefined} nothing if it holds a constant that the server lacks
   */
  #toRaw(input, value) {
    try {
      return toRaw(input.type, value, input.name, this.#warn);
    } catch (error) {
      if (!(error instanceof UnknownConstant)) throw error;
      this.#warn(`${error.message}, so that input is not sent`);
      return undefined;
    }
  }
}

/**
 * @param {Named} input
 * @param {Raw} raw
 */
function write(input, raw) {
  return writeRaw(section(Section.INPUT).uint(input.index), input.type, raw).finish();
}

/**
 * The later value, with every button down that is down in either.
 * @param {Type} type
 * @param {Raw} earlier
 * @param {Raw} later
 * @returns {Raw}
 */
function latch(type, earlier, later) {
  if (type.kind !== RECORD) return later;
  return new Compound(
    type.fields.map(
      (field, i) => (field.button && earlier.parts[i] === true) || latch(field.type, earlier.parts[i], later.parts[i]),
    ),
  );
}
