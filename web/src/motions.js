/** The predicted motions of all baselines, in one array, so that those of a series lie together in memory. */
export class Motions {
  /** A longer one takes its place when it is full. */
  lanes = new Float64Array(256);
  #used = 0;
  /** @type {Map<number, number[]>} the first lanes of the runs that were given back, by length */
  #free = new Map();

  /**
   * @param {number} length
   * @returns {number} the first lane of a run, which may hold anything
   */
  take(length) {
    const reused = this.#free.get(length)?.pop();
    if (reused !== undefined) return reused;
    this.#used += length;
    if (this.#used > this.lanes.length) {
      const lanes = new Float64Array(2 * this.#used);
      lanes.set(this.lanes);
      this.lanes = lanes;
    }
    return this.#used - length;
  }

  /**
   * @param {number} first
   * @param {number} length
   */
  giveBack(first, length) {
    const free = this.#free.get(length);
    if (free) free.push(first);
    else this.#free.set(length, [first]);
  }
}
