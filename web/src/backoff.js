const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;

/** Spaces the attempts of one absence from a room, at random, so that a restarted server is not met by all at once. */
export class Backoff {
  #host;
  #sinceMs;
  #waitMs = FIRST_WAIT_MS;

  /** @param {{ nowMs(): number, random(): number }} host */
  constructor(host) {
    this.#host = host;
    this.#sinceMs = host.nowMs();
  }

  /** @param {number} limitMs */
  lasted(limitMs) {
    return this.#host.nowMs() >= this.#sinceMs + limitMs;
  }

  /**
   * @param {number} limitMs how long the absence may last. The last attempt is made just then
   * @returns {number} when to try again
   */
  nextMs(limitMs) {
    const waitMs = (this.#waitMs * (1 + this.#host.random())) / 2;
    this.#waitMs = Math.min(2 * this.#waitMs, LONGEST_WAIT_MS);
    return Math.min(this.#host.nowMs() + waitMs, this.#sinceMs + limitMs);
  }

  /** When to try another node, which the last failure says nothing about. */
  soonMs() {
    return this.#host.nowMs() + (FIRST_WAIT_MS * (1 + this.#host.random())) / 2;
  }
}
