import { MESSAGE_BYTES, Section } from "./sections.js";

/** @import { Writer } from "./writer.js" */

// A PART's kind, total length and blob length.
const PART_HEAD_BYTES = 1 + 8 + 2;

/** The commands and results that wait for a batch. They leave in order, so none overtakes one that is in parts. */
export class Outbox {
  /** @type {Uint8Array[]} */
  #sections = [];
  /** How much of the first section has left in parts. */
  #sentBytes = 0;

  get size() {
    return this.#sections.length;
  }

  /** @param {Uint8Array} section */
  add(section) {
    this.#sections.push(section);
  }

  /** @param {Writer} batch filled as far as a message may be */
  writeTo(batch) {
    let done = 0;
    for (const section of this.#sections) {
      const room = MESSAGE_BYTES - batch.length;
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
      done++;
    }
    this.#sections.splice(0, done);
  }
}
