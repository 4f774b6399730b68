import { malformed } from "./errors.js";

/** @import { Reader } from "./reader.js" */

/** Chances are out of this. */
const CERTAIN = 4096;
const EVEN = CERTAIN / 2;

const LENGTH_ODDS = 16;
const MOST_LEARNED_DIGITS = 6;
/** How many odds a table for `number` takes. */
export const TABLE = LENGTH_ODDS + 2 ** (MOST_LEARNED_DIGITS + 1);

const RANGE = 0;
const CODE = 1;

/**
 * Odds that have learned nothing. Each holds a chance in its high 12 bits, and in its low 4 how many answers it has
 * seen, up to 15.
 * @param {number} count
 */
export function freshOdds(count) {
  return new Uint16Array(count).fill(EVEN << 4);
}

/** Reads the range-coded answers with which DELTAS starts. Any bytes give answers, so the caller bounds how many. */
export class RangeDecoder {
  /** The range and the code need all 32 bits, and as fields they would be floating-point numbers. */
  #state = new Uint32Array(2);
  /** @type {Uint8Array} */
  #bytes = new Uint8Array();
  #next = 0;

  /** @param {Reader} reader at the section's first bit, where it stays until `finish` */
  start(reader) {
    this.#bytes = reader.ahead();
    this.#next = 0;
    let code = 0;
    for (let i = 0; i < 4; i++) code = (code << 8) | this.#byte();
    this.#state[RANGE] = 2 ** 31;
    this.#state[CODE] = code & 0x7fffffff;
  }

  /** @param {Reader} reader to be moved past the answers */
  finish(reader) {
    const turns = this.#next - 4;
    reader.skipBytes(turns + (this.#state[RANGE] < 2 ** 25 ? 2 : 1));
  }

  /** @param {number} chance of a yes */
  answer(chance) {
    const state = this.#state;
    const bound = Math.imul(state[RANGE] >>> 12, chance) >>> 0;
    const yes = state[CODE] < bound;
    if (yes) {
      state[RANGE] = bound;
    } else {
      state[RANGE] -= bound;
      state[CODE] -= bound;
    }
    if (state[RANGE] >>> 24 === 0) this.#widen();
    return yes;
  }

  /**
   * @param {Uint16Array} odds
   * @param {number} at which of them gives the chance, and learns from the answer
   */
  learn(odds, at) {
    const chance = odds[at] >> 4;
    const seen = (odds[at] & 15) + 1;
    const yes = this.answer(chance);
    const shift = 32 - Math.clz32(seen);
    const learned = yes ? chance + ((CERTAIN - chance) >> shift) : chance - (chance >> shift);
    odds[at] = (learned << 4) | (seen - (seen >> 4));
    return yes;
  }

  /**
   * @param {Uint16Array} odds
   * @param {number} table where in them the table starts
   * @returns {number} below 2^53 − 1
   */
  number(odds, table) {
    let digits = 0;
    while (this.learn(odds, table + Math.min(digits, LENGTH_ODDS - 1))) {
      if (++digits > 52) throw malformed("a number in DELTAS has more than 52 digits after its first");
    }
    let value = 1;
    if (digits <= MOST_LEARNED_DIGITS) {
      const tree = table + LENGTH_ODDS + (1 << digits);
      for (; digits > 0; digits--) value = 2 * value + (this.learn(odds, tree + value) ? 1 : 0);
    } else {
      for (; digits > 0; digits--) value = 2 * value + (this.answer(EVEN) ? 1 : 0);
    }
    return value - 1;
  }

  #widen() {
    const state = this.#state;
    do {
      state[RANGE] <<= 8;
      state[CODE] = (state[CODE] << 8) | this.#byte();
    } while (state[RANGE] >>> 24 === 0);
  }

  #byte() {
    const index = this.#next++;
    return index < this.#bytes.length ? this.#bytes[index] : 0;
  }
}
