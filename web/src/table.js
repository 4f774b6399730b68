/**
 * Rows found by id and listed in id order. The order is mended when it is next asked for, so that a burst of
 * arrivals costs one sort, of an array that is mostly in order already.
 * @template {{ id: number }} T
 */
export class Table {
  /** @type {Map<number, T>} */
  #rows = new Map();
  /** @type {T[]} */
  #ordered = [];
  /** @type {Set<T>} rows that are not in the order yet */
  #added = new Set();
  #stale = false;

  get size() {
    return this.#rows.size;
  }

  /** @param {number} id */
  get(id) {
    return this.#rows.get(id);
  }

  /** @param {T} row a new object, whose id is not in the table */
  add(row) {
    this.#rows.set(row.id, row);
    this.#added.add(row);
    this.#stale = true;
  }

  /** @param {number} id */
  delete(id) {
    const row = this.#rows.get(id);
    if (row === undefined) return;
    this.#rows.delete(id);
    this.#added.delete(row);
    this.#stale = true;
  }

  /** @returns {readonly T[]} an array that later changes leave alone */
  ordered() {
    if (this.#stale) {
      const kept = this.#ordered.filter((row) => this.#rows.get(row.id) === row);
      this.#ordered = [...kept, ...this.#added].sort((a, b) => a.id - b.id);
      this.#added.clear();
      this.#stale = false;
    }
    return this.#ordered;
  }
}
