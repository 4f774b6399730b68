import { latch } from "./controls.js";

/** @import { Relay } from "./decoder.js" */
/** @import { Message } from "./schema.js" */
/** @import { Raw } from "./values.js" */

/** Every player's controls, on a reserved host. The server says when one changes, and has done the timing out. */
export class RelayedInputs {
  /** @type {Map<number, Map<Message, { latest: Raw, latched?: Raw }>>} latched: with each press since the last tick */
  #held = new Map();

  clear() {
    this.#held.clear();
  }

  /** @param {Relay} relay */
  hold({ player, input, raw }) {
    const ofPlayer = this.#held.get(player) ?? new Map();
    const earlier = ofPlayer.get(input)?.latched;
    ofPlayer.set(input, { latest: raw, latched: earlier === undefined ? raw : latch(input.type, earlier, raw) });
    this.#held.set(player, ofPlayer);
  }

  /**
   * One tick's worth, by player and then in the schema's order.
   * @param {readonly number[] | undefined} present those who have not left, if that is known
   */
  take(present) {
    const staying = present && new Set(present);
    /** @type {Omit<Relay, "kind">[]} */
    const taken = [];
    for (const [player, ofPlayer] of this.#held) {
      if (staying?.has(player) === false) {
        this.#held.delete(player);
        continue;
      }
      for (const [input, held] of ofPlayer) {
        taken.push({ player, input, raw: held.latched ?? held.latest });
        held.latched = undefined;
      }
    }
    return taken.sort((a, b) => a.player - b.player || a.input.index - b.input.index);
  }
}
