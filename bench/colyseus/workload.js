// The same arithmetic as Workload.java, to the last bit. No engine appears here.

const TURN = 2 * Math.PI;
const STRIDE = 0.25;
const STANDING = 8;
const JUMP_TICKS = 12;

/** @typedef {{count: number, side: number, moverEvery: number, jerky: boolean, ticks: number, sum: number}} Plan */

/** @type {Record<string, Plan>} Each has the sum that it must reach after so many ticks. */
export const PLANS = {
  crowd: { count: 1000, side: 512, moverEvery: 1, jerky: false, ticks: 1200, sum: 551996.5055882873 },
  jerky: { count: 1000, side: 512, moverEvery: 1, jerky: true, ticks: 1200, sum: 554266.0983428158 },
  "open-world": { count: 10_000, side: 2048, moverEvery: 5, jerky: false, ticks: 400, sum: 21319062.618701432 },
};

export class Workload {
  #seed = 42;

  /** @param {Plan} plan */
  constructor({ count, side, moverEvery, jerky }) {
    this.count = count;
    this.side = side;
    this.moverEvery = moverEvery;
    this.jerky = jerky;
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.z = new Float64Array(count);
    this.yaw = new Float64Array(count);
    this.turn = new Float64Array(count);
    this.hp = new Int32Array(count).fill(100);
    this.kind = new Int32Array(count);
    this.go = new Int32Array(count);
    this.wait = new Int32Array(count);
    this.air = new Int32Array(count);
    /** Who lost points in the last tick. */
    this.hurt = new Int32Array(count / 100);
    for (let i = 0; i < count; i++) {
      this.x[i] = this.#random() * side;
      this.z[i] = this.#random() * side;
      this.yaw[i] = this.#random() * TURN;
      this.turn[i] = this.#random() - 0.5;
      this.kind[i] = this.#below(8);
    }
  }

  tick() {
    for (let i = 0; i < this.count; i += this.moverEvery) {
      if (this.jerky) this.#pressKeys(i);
      else this.#wander(i);
    }
    for (let n = 0; n < this.hurt.length; n++) {
      const i = this.#below(this.count);
      this.hurt[n] = i;
      this.hp[i] -= 1 + this.#below(10);
      if (this.hp[i] <= 0) this.hp[i] += 100;
    }
  }

  checksum() {
    return this.x.reduce((sum, x, i) => sum + (x + this.y[i] + this.z[i] + this.yaw[i] + this.hp[i]), 0);
  }

  /** @param {number} i */
  #wander(i) {
    this.turn[i] = Math.max(-0.5, Math.min(0.5, this.turn[i] + (this.#random() - 0.5) * 0.1));
    let heading = this.yaw[i] + this.turn[i] * 0.05;
    const alongX = STRIDE * Math.cos(heading);
    const alongZ = STRIDE * Math.sin(heading);
    if (!this.#step(this.x, i, alongX)) heading = Math.PI - heading;
    if (!this.#step(this.z, i, alongZ)) heading = -heading;
    this.yaw[i] = heading - TURN * Math.floor(heading / TURN);
  }

  /** @param {number} i */
  #pressKeys(i) {
    const { go, wait, air, yaw } = this;
    if (wait[i] === 0) {
      go[i] = this.#below(9);
      wait[i] = 2 + this.#below(9);
      if (this.#random() < 0.1 && air[i] === 0) air[i] = JUMP_TICKS;
    }
    wait[i]--;
    if (go[i] !== STANDING) {
      yaw[i] = (go[i] * Math.PI) / 4;
      this.#step(this.x, i, STRIDE * Math.cos(yaw[i]));
      this.#step(this.z, i, STRIDE * Math.sin(yaw[i]));
    }
    if (air[i] > 0) air[i]--;
    this.y[i] = (air[i] * (JUMP_TICKS - air[i])) / 32;
  }

  /**
   * Returns false, and stays, if the step would leave the square.
   * @param {Float64Array} axis
   * @param {number} i
   * @param {number} distance
   */
  #step(axis, i, distance) {
    const next = axis[i] + distance;
    const inside = next >= 0 && next < this.side;
    if (inside) axis[i] = next;
    return inside;
  }

  /** @param {number} bound */
  #below(bound) {
    return Math.floor(this.#random() * bound);
  }

  /** Mulberry32. */
  #random() {
    this.#seed = (this.#seed + 0x6d2b79f5) | 0;
    let t = Math.imul(this.#seed ^ (this.#seed >>> 15), this.#seed | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  }
}

/** Throws unless every workload reaches its sum. */
export function checkSums() {
  for (const [name, plan] of Object.entries(PLANS)) {
    const workload = new Workload(plan);
    for (let tick = 0; tick < plan.ticks; tick++) workload.tick();
    if (workload.checksum() !== plan.sum) {
      throw new Error(`${name} sums to ${workload.checksum()} here, and should to ${plan.sum}`);
    }
  }
}
