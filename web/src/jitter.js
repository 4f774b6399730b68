const KEPT_SAMPLES = 64;
const KEPT_MS = 10_000;
const MARGIN_MS = 5;
const MOST_BUFFER_MS = 500;
const SLEW = 0.1;
const JUMP_MS = 1000;

/** Chooses the moment of the room's time to draw: just late enough that nearly every update has arrived by then. */
export class JitterBuffer {
  /** @type {{ arrivalMs: number, lagMs: number }[]} */
  #samples = [];
  /** @type {number | undefined} unset when the samples change */
  #targetMs;
  /** Our clock less the render time. It starts so far off that the first frame jumps. */
  #offsetMs = Number.POSITIVE_INFINITY;
  #advancedMs = 0;
  #renderMs = Number.NEGATIVE_INFINITY;

  /**
   * @param {number} tickTimeMs an update's tick, as a time
   * @param {number} arrivalMs
   */
  hear(tickTimeMs, arrivalMs) {
    this.#samples.push({ arrivalMs, lagMs: arrivalMs - tickTimeMs });
    if (this.#samples.length > KEPT_SAMPLES) this.#samples.shift();
    this.#targetMs = undefined;
  }

  /**
   * @param {number} nowMs
   * @returns {number} the render time, which never runs backwards
   */
  advance(nowMs) {
    const samples = this.#samples;
    if (samples.length === 0) return this.#renderMs;
    while (samples.length > 1 && nowMs - samples[0].arrivalMs > KEPT_MS) {
      samples.shift();
      this.#targetMs = undefined;
    }
    this.#targetMs ??= this.#findTarget();
    const errorMs = this.#targetMs - this.#offsetMs;
    const mostMs = SLEW * (nowMs - this.#advancedMs);
    if (Math.abs(errorMs) > JUMP_MS) this.#offsetMs = this.#targetMs;
    else this.#offsetMs += Math.min(Math.max(errorMs, -mostMs), mostMs);
    this.#advancedMs = nowMs;
    this.#renderMs = Math.max(this.#renderMs, nowMs - this.#offsetMs);
    return this.#renderMs;
  }

  #findTarget() {
    const lags = new Float64Array(this.#samples.map((sample) => sample.lagMs)).sort();
    return Math.min(lags[Math.ceil(0.95 * lags.length) - 1] + MARGIN_MS, lags[0] + MOST_BUFFER_MS);
  }
}
