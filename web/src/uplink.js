import { Inputs } from "./inputs.js";
import { Outbox } from "./outbox.js";
import { MESSAGE_BYTES, Section, section } from "./sections.js";
import { Steps } from "./steps.js";
import { Writer } from "./writer.js";

/** @import { Clock } from "./clock.js" */
/** @import { Warn } from "./errors.js" */
/** @import { Schema } from "./schema.js" */

const ACK_BYTES = 4096;
const MOST_RECEIPT_BYTES = 1 + 8;
const LEAST_BATCH_INTERVAL_MS = 1000 / 60;

/** Decides what a joined client sends, and when: acknowledgements, pings and one batch a tick. */
export class Uplink {
  /** @type {number[]} the commands whose results have come. They ride with the next batch or ping */
  receipts = [];
  #clock;
  #send;
  #batchIntervalMs;
  #batchEachStep;
  #keepAliveMs;
  #nextBatchMs = Number.NEGATIVE_INFINITY;
  #sentMs = Number.NEGATIVE_INFINITY;
  #handledBytes = 0;
  #ackedBytes = 0;

  /**
   * @param {Schema} schema
   * @param {Clock} clock
   * @param {(message: Uint8Array<ArrayBuffer>) => void} send
   * @param {Warn} warn
   */
  constructor(schema, clock, send, warn) {
    this.steps = new Steps(schema);
    this.inputs = new Inputs(schema, this.steps, warn);
    this.outbox = new Outbox(this.steps);
    this.#batchEachStep = schema.tickMs >= LEAST_BATCH_INTERVAL_MS;
    this.#clock = clock;
    this.#send = send;
    this.#batchIntervalMs = Math.max(schema.tickMs, LEAST_BATCH_INTERVAL_MS);
    this.#keepAliveMs = schema.idleTimeoutMs / 6;
  }

  /** When `flush` next has something to send. */
  get dueMs() {
    return Math.min(this.#clock.nextPingMs, this.#batchDueMs);
  }

  get #batchDueMs() {
    const { steps, inputs, outbox } = this;
    // Steps have a beat of their own, and waiting for a second one would add up to a tick to each.
    if (steps.running && this.#batchEachStep) return steps.anyUnsent ? this.#sentMs : Number.POSITIVE_INFINITY;
    return steps.anyUnsent || inputs.due || outbox.size > 0 ? this.#nextBatchMs : Number.POSITIVE_INFINITY;
  }

  /**
   * An update has been handled. Arrivals drive this, because a hidden tab gets no frames and few timers.
   * @param {number} bytes its size on the wire
   * @param {number} nowMs
   */
  acknowledge(bytes, nowMs) {
    this.#handledBytes += bytes;
    if (this.#handledBytes - this.#ackedBytes >= ACK_BYTES) this.#ackedBytes = this.#handledBytes;
    else if (nowMs - this.#sentMs < this.#keepAliveMs) return;
    this.#emit(section(Section.ACK).uint(this.#ackedBytes), nowMs);
  }

  /** @param {number} nowMs */
  flush(nowMs) {
    if (nowMs < this.dueMs) return;
    const message = new Writer();
    const batch = nowMs >= this.#batchDueMs;
    if (batch) {
      this.#nextBatchMs = nowMs + this.#batchIntervalMs;
      // Inputs go first, so that a long upload does not freeze the controls.
      this.inputs.writeTo(message, nowMs);
    }
    this.#writeReceipts(message);
    // A command may be taking a place that only a receipt frees.
    if (batch && this.receipts.length === 0) this.outbox.writeTo(message);
    if (batch) this.steps.writeUpTo(this.steps.taken, message);
    if (nowMs >= this.#clock.nextPingMs) message.byte(Section.PING).uint(this.#clock.ping(nowMs));
    this.#emit(message, nowMs);
  }

  /** @param {Writer} message */
  #writeReceipts(message) {
    const fitting = Math.floor((MESSAGE_BYTES - message.length) / MOST_RECEIPT_BYTES);
    for (const sequence of this.receipts.splice(0, fitting)) message.byte(Section.RECEIVED).uint(sequence);
  }

  /**
   * @param {Writer} message
   * @param {number} nowMs
   */
  #emit(message, nowMs) {
    this.#sentMs = nowMs;
    this.#send(message.finish());
  }
}
