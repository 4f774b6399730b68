import { malformed, tooLarge } from "./errors.js";

const IDS_PER_GRANT = 64;
/** What a host is left with, and one grant. */
const MOST_UNCLAIMED = 1024 + IDS_PER_GRANT;

/** The entity ids that one connection may claim. */
export class Ids {
  /** @type {number[]} in order */
  #free = [];

  /** @param {{ first: number, count: number }} grant */
  grant({ first, count }) {
    if (count < 1 || count > IDS_PER_GRANT || first < 2 || first > Number.MAX_SAFE_INTEGER - IDS_PER_GRANT) {
      throw malformed(`${count} ids from ${first} cannot be granted`);
    }
    if (this.#free.length + count > MOST_UNCLAIMED) throw tooLarge(`over ${MOST_UNCLAIMED} ids are unclaimed`);
    this.giveBack(Array.from({ length: count }, (_, i) => first + i));
  }

  /**
   * @param {number} count
   * @returns {number[]} the lowest, and fewer if they have run out
   */
  take(count) {
    return this.#free.splice(0, count);
  }

  /** @param {number[]} ids that the server will not hear of */
  giveBack(ids) {
    if (ids.length > 0) this.#free = [...this.#free, ...ids].sort((a, b) => a - b);
  }
}
