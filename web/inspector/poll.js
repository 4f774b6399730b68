import { ApiError } from "./api.js";

/** Asks the server something again and again, one request at a time, and not while the page is hidden. */
export class Poll {
  #round = 0;
  #wake = () => {};

  /**
   * @param {number} millis the least wait between requests
   * @param {() => Promise<() => void>} ask gives what shows its answer, which is dropped if the question has changed
   * @param {(error: ApiError) => void} failed
   */
  constructor(millis, ask, failed) {
    void this.#run(millis, ask, failed);
  }

  /** The question has changed, so it is asked again at once. */
  restart() {
    this.#round++;
    this.#wake();
  }

  /** @param {number} millis @param {() => Promise<() => void>} ask @param {(error: ApiError) => void} failed */
  async #run(millis, ask, failed) {
    await Promise.resolve();
    for (;;) {
      const round = this.#round;
      const start = performance.now();
      let wait = millis;
      try {
        const show = document.hidden ? null : await ask();
        if (round === this.#round) show?.();
      } catch (error) {
        wait = Math.max(millis, 1000);
        if (!(error instanceof ApiError)) reportError(error);
        else if (round === this.#round) failed(error);
      }
      if (round !== this.#round) continue;
      // A slow answer is a costly one, so the server rests for twice as long as it worked.
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, Math.max(wait, 2 * (performance.now() - start - millis)));
      });
    }
  }
}
