const QUICK_PINGS = 5;
const QUICK_INTERVAL_MS = 100;
const INTERVAL_MS = 2000;
const KEPT_PONGS = 8;
const KEPT_PINGS = 32;

/** Estimates the room's clock and the round trip from pings. */
export class Clock {
  /** Of the latest pong; 0 before the first. */
  roundTripMs = 0;
  nextPingMs = Number.NEGATIVE_INFINITY;
  #pings = 0;
  /** @type {Map<number, number>} when each recent ping left */
  #sentMs = new Map();
  /** @type {{ roundTripMs: number, aheadMs: number }[]} */
  #pongs = [];
  /** The room's clock less ours. */
  #aheadMs = 0;

  /** @param {number} nowMs */
  roomTimeMs(nowMs) {
    return nowMs + this.#aheadMs;
  }

  /**
   * @param {number} nowMs
   * @returns {number} the id of a ping that leaves now
   */
  ping(nowMs) {
    const id = ++this.#pings;
    this.#sentMs.set(id, nowMs);
    this.#sentMs.delete(id - KEPT_PINGS);
    this.nextPingMs = nowMs + (id < QUICK_PINGS ? QUICK_INTERVAL_MS : INTERVAL_MS);
    return id;
  }

  /**
   * @param {number} tickTimeMs an update's tick, as a time
   * @param {number} arrivalMs
   * @param {{ id: number, heldMs: number } | undefined} pong
   */
  hear(tickTimeMs, arrivalMs, pong) {
    // Until a pong comes, this is wrong by only the one-way delay.
    if (this.#pongs.length === 0) this.#aheadMs = tickTimeMs - arrivalMs;
    const sentMs = pong && this.#sentMs.get(pong.id);
    if (pong === undefined || sentMs === undefined) return;
    this.#sentMs.delete(pong.id);
    const roundTripMs = Math.max(0, arrivalMs - sentMs - pong.heldMs);
    this.roundTripMs = roundTripMs;
    this.#pongs.push({ roundTripMs, aheadMs: tickTimeMs + roundTripMs / 2 - arrivalMs });
    if (this.#pongs.length > KEPT_PONGS) this.#pongs.shift();
    // The quickest trip waited least in queues, so its two halves are the most nearly equal.
    this.#aheadMs = this.#pongs.reduce((best, each) => (each.roundTripMs <= best.roundTripMs ? each : best)).aheadMs;
  }
}
