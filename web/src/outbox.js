import { MESSAGE_BYTES, Section } from "./sections.js";

/** @import { Outgoing } from "./outgoing.js" */
/** @import { Steps } from "./steps.js" */
/** @import { Writer } from "./writer.js" */

// A PART's kind, total length and blob length.
const PART_HEAD_BYTES = 1 + 8 + 2;

/**
 * The commands and results that wait for a batch. They leave in order, so none overtakes one that is in parts. Each
 * follows the steps taken before it, and later steps follow it unless it has to wait. It also follows the writes made
 * before it, since it may name what they spawned.
 */
export class Outbox {
  #steps;
  #writes;
  /** @type {{ section: Uint8Array, stepsBefore: number, writesBefore: number }[]} */
  #sections = [];
  /** How much of the first section has left in parts. */
  #sentBytes = 0;

  /**
   * @param {Steps} steps
   * @param {Outgoing} [writes]
   */
  constructor(steps, writes) {
    this.#steps = steps;
    this.#writes = writes;
  }

  get size() {
    return this.#sections.length;
  }

  get inParts() {
    return this.#sentBytes > 0;
  }

  /** @param {Uint8Array} section */
  add(section) {
    this.#sections.push({ section, stepsBefore: this.#steps.taken, writesBefore: this.#writes?.made ?? 0 });
  }

  /**
   * @param {Writer} batch filled as far as a message may be
   * @param {boolean} withProposal
   */
  writeTo(batch, withProposal) {
    let done = 0;
    for (let mayPropose = withProposal; ; done++) {
      const next = this.#sections[done];
      if (this.#writes && this.#writes.left < (next?.writesBefore ?? this.#writes.made)) {
        if (!mayPropose) break;
        mayPropose = false;
        const stepsBefore = next?.stepsBefore ?? this.#steps.taken;
        this.#sections.splice(done, 0, { section: this.#writes.take(), stepsBefore, writesBefore: 0 });
      } else if (!next) {
        break;
      }
      const { section, stepsBefore } = this.#sections[done];
      if (!this.#steps.writeUpTo(stepsBefore, batch)) break;
      const room = MESSAGE_BYTES - batch.length - this.#steps.reservedBytes;
      if (this.#sentBytes === 0 && section.length <= room) {
        batch.raw(section);
      } else {
        // What is not first in line may yet go whole, in the next batch.
        if (done > 0 || room <= PART_HEAD_BYTES) break;
        const piece = section.subarray(this.#sentBytes, this.#sentBytes + room - PART_HEAD_BYTES);
        const total = this.#sentBytes === 0 ? section.length : 0;
        batch.byte(Section.PART).uint(total).blob(piece);
        this.#sentBytes += piece.length;
        if (this.#sentBytes < section.length) break;
        this.#sentBytes = 0;
      }
    }
    this.#sections.splice(0, done);
  }
}
