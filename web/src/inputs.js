import { latch, RENEWALS_PER_TIMEOUT, writeInput } from "./controls.js";
import { toRaw, writeRaw } from "./encoding.js";
import { InvalidValue, UnknownConstant } from "./errors.js";
import { writeSeen } from "./intent.js";
import { mostValues } from "./section-size.js";
import { MESSAGE_BYTES } from "./sections.js";
import { sameBytes, Writer } from "./writer.js";

/** @import { Warn } from "./errors.js" */
/** @import { Seen } from "./intent.js" */
/** @import { Named, Schema } from "./schema.js" */
/** @import { Steps } from "./steps.js" */
/** @import { Raw } from "./values.js" */

const MOST_PREDICTED_BYTES = 256;

/**
 * The player's controls. Only the latest value of each matters, except that no press of a button is lost. Those that
 * this client predicts are passed on to its steps.
 */
export class Inputs {
  #schema;
  #steps;
  #warn;
  /** @type {Map<Named, { latest: Raw, latched: Raw, seen: Seen }>} what the next batch is to hold */
  #due = new Map();
  /** @type {Map<Named, { bytes: Uint8Array, atMs: number }>} */
  #sent = new Map();

  /**
   * @param {Schema} schema
   * @param {Steps} steps
   * @param {Warn} warn
   */
  constructor(schema, steps, warn) {
    this.#schema = schema;
    this.#steps = steps;
    this.#warn = warn;
  }

  get due() {
    return this.#due.size > 0;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {boolean} predict
   * @param {Seen} seen
   * @param {number} nowMs
   * @throws {InvalidValue}
   */
  give(name, value, predict, seen, nowMs) {
    const input = this.#schema.inputs.expect(name);
    const latest = input && this.#toRaw(input, value);
    if (input === undefined || latest === undefined) return;
    const bytes = writeInput(input, latest);
    const { length } = this.#withSeen(bytes, seen);
    // It stays with the steps even if its twin goes, or the two would each send values of their own.
    const stepped = predict || this.#steps.holds(input);
    const most = Math.min(stepped ? MOST_PREDICTED_BYTES : MESSAGE_BYTES, this.#schema.maxSectionBytes);
    if (length > most) throw new InvalidValue(`${name} takes ${length} bytes, but may take ${most}`);
    // Counting takes another pass, and a small one cannot have too many.
    if (length > MOST_PREDICTED_BYTES) this.#requireFewEnoughValues(input, latest);

    if (stepped) {
      this.#due.delete(input);
      this.#steps.give(input, latest, seen, nowMs);
      return;
    }
    const due = this.#due.get(input);
    const sent = this.#sent.get(input);
    const fresh = sent !== undefined && nowMs - sent.atMs < this.#schema.inputTimeoutMs / RENEWALS_PER_TIMEOUT;
    if (!due && fresh && sameBytes(bytes, sent.bytes)) return;
    this.#due.set(input, { latest, latched: due ? latch(input.type, due.latched, latest) : latest, seen });
  }

  /**
   * @param {Writer} batch
   * @param {number} nowMs
   */
  writeTo(batch, nowMs) {
    for (const [input, { latest, latched, seen }] of [...this.#due]) {
      const bytes = writeInput(input, latched);
      const section = this.#withSeen(bytes, seen);
      if (batch.length + section.length > MESSAGE_BYTES) continue;
      batch.raw(section);
      this.#sent.set(input, { bytes, atMs: nowMs });
      this.#due.delete(input);
      // The release follows by itself, for a game that gives input only when a key changes.
      if (!sameBytes(bytes, writeInput(input, latest))) this.#due.set(input, { latest, latched: latest, seen });
    }
  }

  /**
   * @param {Named} input
   * @param {Raw} raw
   */
  #requireFewEnoughValues({ name, type }, raw) {
    const { values } = writeRaw(new Writer(), type, raw);
    const most = mostValues(this.#schema);
    if (values > most) throw new InvalidValue(`${name} has ${values} items, records and fields, but may have ${most}`);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {Seen} seen
   */
  #withSeen(bytes, seen) {
    return writeSeen(new Writer().raw(bytes), this.#schema, seen).finish();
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
