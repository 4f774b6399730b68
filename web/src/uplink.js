import { Inputs } from "./inputs.js";
import { Outbox } from "./outbox.js";
import { MESSAGE_BYTES, Section, section } from "./sections.js";
import { Steps } from "./steps.js";
import { Writer } from "./writer.js";

/** @import { Clock } from "./clock.js" */
/** @import { Warn } from "./errors.js" */
/** @import { HeldChunks } from "./held-chunks.js" */
/** @import { Outgoing } from "./outgoing.js" */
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
  /** A slow tick does not slow a large section down. */
  #nextPartMs = Number.NEGATIVE_INFINITY;
  #sentMs = Number.NEGATIVE_INFINITY;
  #handledBytes = 0;
  #ackedBytes = 0;
  #writes;
  #chunks;
  #beatDue = false;
  /** Whether the last batch held writes. */
  #wrote = false;
  /** Whether the owners' rules have ticked since the last flush, and how long to wait for them to do so again. */
  #ticked = false;
  #tickingUntilMs = Number.NEGATIVE_INFINITY;

  /**
   * @param {Schema} schema
   * @param {Clock} clock
   * @param {(message: Uint8Array<ArrayBuffer>) => void} send
   * @param {Warn} warn
   * @param {Outgoing} [writes]
   * @param {HeldChunks} [chunks]
   */
  constructor(schema, clock, send, warn, writes, chunks) {
    this.#chunks = chunks;
    this.#writes = writes;
    this.steps = new Steps(schema);
    this.inputs = new Inputs(schema, this.steps, warn);
    this.outbox = new Outbox(this.steps, writes);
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

  get #writing() {
    return this.#writes?.anyWaiting === true && !this.#writes.congested;
  }

  get #batchDueMs() {
    const { steps, inputs, outbox } = this;
    if (outbox.inParts) return this.#nextPartMs;
    // Steps have a beat of their own, and waiting for a second one would add up to a tick to each.
    if (steps.running && this.#batchEachStep) return steps.anyUnsent ? this.#sentMs : Number.POSITIVE_INFINITY;
    const writing = this.#writing;
    if (!(steps.anyUnsent || inputs.due || outbox.size > 0 || writing || this.#beatDue || this.#chunks?.anyUnsent))
      return Number.POSITIVE_INFINITY;
    if (!(writing || this.#wrote) || !this.#batchEachStep) return this.#nextBatchMs;
    // So have an owner's ticks, for as long as its game keeps them going.
    return this.#ticked ? this.#sentMs : Math.max(this.#nextBatchMs, this.#tickingUntilMs);
  }

  /**
   * @param {boolean} beat whether the server is due to hear that the game is running
   * @param {number} nowMs
   */
  ownersTicked(beat, nowMs) {
    this.#beatDue ||= beat;
    this.#ticked = true;
    this.#tickingUntilMs = nowMs + 2 * this.#batchIntervalMs;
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
    const batch = nowMs >= this.#batchDueMs;
    this.#ticked = false;
    if (!batch && nowMs < this.#clock.nextPingMs) return;
    const message = new Writer();
    if (batch) {
      this.#wrote = this.#writing;
      if (this.#beatDue) message.byte(Section.BEAT);
      this.#beatDue = false;
      this.#nextBatchMs = nowMs + this.#batchIntervalMs;
      this.#nextPartMs = nowMs + LEAST_BATCH_INTERVAL_MS;
      // Inputs go first, so that a long upload does not freeze the controls.
      this.inputs.writeTo(message, nowMs);
      this.#chunks?.writeTo(message);
    }
    this.#writeReceipts(message);
    // A command may be taking a place that only a receipt frees.
    if (batch && this.receipts.length === 0) this.outbox.writeTo(message, this.#writes?.congested === false);
    if (batch) this.steps.writeUpTo(this.steps.taken, message);
    if (nowMs >= this.#clock.nextPingMs) message.byte(Section.PING).uint(this.#clock.ping(nowMs));
    if (message.length > 0) this.#emit(message, nowMs);
  }

  /**
   * Off the beat, since a write has no result that the game could await before it leaves.
   * @param {number} nowMs
   */
  sendLastWrites(nowMs) {
    if (!this.#writes?.anyWaiting) return;
    const message = new Writer();
    this.#writeReceipts(message);
    if (this.receipts.length === 0) this.outbox.writeTo(message, true);
    if (message.length > 0) this.#emit(message, nowMs);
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
