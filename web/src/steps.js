import { latch, neutral, RENEWALS_PER_TIMEOUT, writeInput } from "./controls.js";
import { Disconnected, malformed } from "./errors.js";
import { NOTHING_SEEN, writeClaim, writeSeen } from "./intent.js";
import { MESSAGE_BYTES, Section } from "./sections.js";
import { sameBytes, Writer } from "./writer.js";

/** @import { Seen } from "./intent.js" */
/** @import { Message, Schema } from "./schema.js" */
/** @import { Raw } from "./values.js" */

/** @typedef {{ values: Map<Message, Raw>, dueMs: number }} Step */

/**
 * @typedef {object} Held
 * @property {Raw} latest
 * @property {Raw | undefined} latched with every button pressed since the last step, if it has been given since
 * @property {number} givenMs
 */

export const MOST_CATCH_UP_MS = 250;
const LEAST_PATIENCE_MS = 60_000;

/** Turns the predicted inputs, given at any frame rate, into one step a tick. */
export class Steps {
  running = false;
  taken = 0;
  #schema;
  /** @type {Map<Message, Held>} */
  #held = new Map();
  /** @type {Map<Message, { bytes: Uint8Array, atMs: number }>} */
  #sent = new Map();
  /** @type {Uint8Array[]} */
  #unsent = [];
  #seen = NOTHING_SEEN;
  #nextMs = Number.NEGATIVE_INFINITY;
  #applied = 0;

  /** @param {Schema} schema */
  constructor(schema) {
    this.#schema = schema;
  }

  /** When the next step is to be taken. */
  get dueMs() {
    return this.running ? this.#nextMs : Number.POSITIVE_INFINITY;
  }

  get anyUnsent() {
    return this.#unsent.length > 0;
  }

  /** What the steps that wait need of a batch. They leave at least half of it to the rest. */
  get reservedBytes() {
    return Math.min(
      MESSAGE_BYTES / 2,
      this.#unsent.reduce((sum, step) => sum + step.length, 0),
    );
  }

  /** @param {Message} input */
  holds(input) {
    return this.#held.has(input);
  }

  /**
   * @param {Message} input
   * @param {Raw} latest
   * @param {Seen} seen
   * @param {number} nowMs
   */
  give(input, latest, seen, nowMs) {
    const earlier = this.#held.get(input)?.latched;
    const latched = earlier === undefined ? latest : latch(input.type, earlier, latest);
    this.#held.set(input, { latest, latched, givenMs: nowMs });
    this.#seen = seen;
    if (!this.running) this.#nextMs = Math.max(this.#nextMs, nowMs);
    this.running = true;
  }

  /**
   * @param {number} nowMs
   * @returns {Step | undefined} the next one, if its time has come. It must be followed by `send`
   */
  take(nowMs) {
    if (nowMs < this.dueMs) return undefined;
    const { inputs, inputTimeoutMs, tickMs } = this.#schema;
    const dueMs = Math.max(this.#nextMs, nowMs - MOST_CATCH_UP_MS);
    this.#nextMs = dueMs + tickMs;
    this.running = false;
    const values = new Map();
    for (const input of inputs.all) {
      const held = this.#held.get(input);
      if (!held) continue;
      if (held.latched !== undefined || nowMs - held.givenMs < inputTimeoutMs) this.running = true;
      else held.latest = neutral(input.type, held.latest);
      values.set(input, held.latched ?? held.latest);
      held.latched = undefined;
    }
    return { values, dueMs };
  }

  /**
   * @param {Step} step
   * @param {readonly number[]} claim
   */
  send({ values, dueMs }, claim) {
    const schema = this.#schema;
    const writer = new Writer();
    for (const [input, raw] of values) {
      const bytes = writeInput(input, raw);
      const sent = this.#sent.get(input);
      const fresh = sent !== undefined && dueMs - sent.atMs < schema.inputTimeoutMs / RENEWALS_PER_TIMEOUT;
      if (fresh && sameBytes(bytes, sent.bytes)) continue;
      writeSeen(writer.raw(bytes), schema, this.#seen);
      this.#sent.set(input, { bytes, atMs: dueMs });
    }
    this.#unsent.push(writeClaim(writeSeen(writer.byte(Section.STEP), schema, this.#seen), claim).finish());
    this.taken++;
  }

  /**
   * Writes those that fit.
   * @param {number} last the count of steps to go up to
   * @param {Writer} batch
   * @returns {boolean} whether that was all of them
   */
  writeUpTo(last, batch) {
    const unsent = this.#unsent;
    while (unsent.length > 0 && this.taken - unsent.length < last) {
      if (batch.length + unsent[0].length > MESSAGE_BYTES) return false;
      batch.raw(unsent[0]);
      unsent.shift();
    }
    return true;
  }

  /** @param {number} count of steps that the server says it has handled */
  confirm(count) {
    this.#applied += count;
    if (this.#applied > this.taken) throw malformed("the server has handled more steps than were taken");
    const { tickMs, idleTimeoutMs } = this.#schema;
    // Each has a layer that runs again with every update, and a server that talks never times out.
    if ((this.taken - this.#applied) * tickMs > Math.max(LEAST_PATIENCE_MS, 2 * idleTimeoutMs)) {
      throw new Disconnected("timed-out", "the server has stopped handling steps");
    }
  }
}
