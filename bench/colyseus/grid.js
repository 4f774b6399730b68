/** @import { Workload } from "./workload.js" */

/** Finds the entities near one another, for views. Its cells are as wide as a client can see. */
export class Grid {
  /**
   * @param {Workload} workload
   * @param {number} sight
   */
  constructor(workload, sight) {
    this.workload = workload;
    this.sight = sight;
    // A spare cell on each side saves checking for the edge.
    this.width = Math.ceil(workload.side / sight) + 2;
    /** @type {number[][]} */
    this.cells = Array.from({ length: this.width ** 2 }, () => []);
    this.homes = Int32Array.from(workload.x, (_, i) => this.#cellOf(i));
    for (let i = 0; i < workload.count; i++) this.cells[this.homes[i]].push(i);
  }

  /** @param {number} i */
  moved(i) {
    const home = this.#cellOf(i);
    if (home === this.homes[i]) return;
    const old = this.cells[this.homes[i]];
    old.splice(old.indexOf(i), 1);
    this.cells[home].push(i);
    this.homes[i] = home;
  }

  /**
   * @param {number} eye
   * @param {number} i
   */
  sees(eye, i) {
    const { x, z } = this.workload;
    const dx = x[i] - x[eye];
    const dz = z[i] - z[eye];
    return dx * dx + dz * dz <= this.sight * this.sight;
  }

  /**
   * @param {number} eye
   * @param {(i: number) => void} visit
   */
  eachSeenBy(eye, visit) {
    for (let row = -1; row <= 1; row++) {
      for (let column = -1; column <= 1; column++) {
        for (const i of this.cells[this.homes[eye] + row * this.width + column]) {
          if (this.sees(eye, i)) visit(i);
        }
      }
    }
  }

  /** @param {number} i */
  #cellOf(i) {
    const { x, z } = this.workload;
    return (Math.floor(z[i] / this.sight) + 1) * this.width + Math.floor(x[i] / this.sight) + 1;
  }
}
