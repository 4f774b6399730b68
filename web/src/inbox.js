import { tooLarge } from "./errors.js";

/** @typedef {() => Promise<void> | void} Task neither throws nor rejects */

// Charged for each message, so that empty ones cannot queue without bound.
const OVERHEAD_BYTES = 256;

/** Handles messages at once and in order. Only inflating takes time, and only then does anything wait. */
export class Inbox {
  #maxBytes;
  #bytes = 0;
  /** @type {{ cost: number, task: Task }[]} */
  #waiting = [];
  /** @type {Promise<void> | undefined} settles when nothing waits any more */
  busy;

  /** @param {number} maxBytes the most that may wait */
  constructor(maxBytes) {
    this.#maxBytes = maxBytes;
  }

  /**
   * @param {number} size
   * @param {Task} task
   */
  add(size, task) {
    if (this.busy === undefined) {
      const running = task();
      if (running) this.busy = this.#drainAfter(running);
      return;
    }
    const cost = size + OVERHEAD_BYTES;
    this.#bytes += cost;
    if (this.#bytes > this.#maxBytes) throw tooLarge("too much arrived while a message was being inflated");
    this.#waiting.push({ cost, task });
  }

  /** @param {Promise<void>} first */
  async #drainAfter(first) {
    await first;
    while (this.#waiting.length > 0) {
      for (const { cost, task } of this.#waiting.splice(0)) {
        this.#bytes -= cost;
        const running = task();
        if (running) await running;
      }
    }
    this.busy = undefined;
  }
}
