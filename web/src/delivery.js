import { Disconnected } from "./errors.js";
import { JitterBuffer } from "./jitter.js";
import { Listeners } from "./listeners.js";
import { Store } from "./store.js";

/** @import { Commands } from "./commands.js" */
/** @import { Notice, Update } from "./decoder.js" */
/** @import { Handlers } from "./handlers.js" */
/** @import { Schema } from "./schema.js" */

/** How long the game may go without calling `update` before the client stops waiting for it. */
const PATIENCE_MS = 250;
const UNATTENDED_FRAME_MS = 50;
const MOST_HELD_NOTICES = 16384;

/** Hands what has arrived to the game: in its `update`, or unprompted when it makes no such calls. */
export class Delivery {
  added = new Listeners();
  changed = new Listeners();
  removed = new Listeners();
  events = new Listeners();
  closings = new Listeners();
  /** How many updates have been applied. */
  applied = 0;
  /** @type {Disconnected | undefined} set once the game has been told */
  closed;

  #tickMs;
  #commands;
  #handlers;
  #maxHeldBytes;
  #jitter = new JitterBuffer();
  /** @type {Update[]} */
  #queue = [];
  /** @type {Notice[]} from before the game could listen */
  #held = [];
  #heldBytes = 0;
  /** @type {Disconnected | undefined} */
  #closing;
  /** @type {number | undefined} */
  #readyMs;
  #listening = false;
  #delivering = false;
  #updatedMs = Number.NEGATIVE_INFINITY;
  #deliveredMs = Number.NEGATIVE_INFINITY;

  /**
   * @param {Schema} schema
   * @param {Commands} commands
   * @param {Handlers} handlers
   * @param {number} maxHeldBytes
   */
  constructor(schema, commands, handlers, maxHeldBytes) {
    this.store = new Store(schema);
    this.#tickMs = schema.tickMs;
    this.#commands = commands;
    this.#handlers = handlers;
    this.#maxHeldBytes = maxHeldBytes;
  }

  /** Whether the first view is whole and applied. */
  get ready() {
    return this.#readyMs !== undefined;
  }

  /** When `poll` next has something to do. */
  get dueMs() {
    if (this.#readyMs === undefined || this.closed) return Number.POSITIVE_INFINITY;
    if (!this.#listening) return this.#readyMs;
    let dueMs = this.#commands.nextDeadlineMs;
    if (this.store.smoothing.moving) dueMs = Math.min(dueMs, this.#deliveredMs + UNATTENDED_FRAME_MS);
    if (this.#queue.length > 0 || this.#closing) dueMs = this.#deliveredMs;
    return Math.max(dueMs, this.#updatedMs + PATIENCE_MS);
  }

  /**
   * @param {Update} update
   * @param {number} arrivalMs
   */
  add(update, arrivalMs) {
    this.#jitter.hear(update.tick * this.#tickMs, arrivalMs);
    if (this.ready) {
      this.#queue.push(update);
      return;
    }
    this.#heldBytes += update.noticeBytes;
    if (this.#held.length + update.notices.length > MOST_HELD_NOTICES || this.#heldBytes > this.#maxHeldBytes) {
      throw new Disconnected("too-slow", "too many events arrived before the first view was whole");
    }
    for (const notice of update.notices) this.#held.push(notice);
    this.#applyState(update);
    this.#advance(arrivalMs);
    if (update.ready) this.#readyMs = arrivalMs;
  }

  /** @param {Disconnected} reason told to the game after all that arrived before it */
  close(reason) {
    this.#closing = reason;
  }

  /**
   * The game's call, once a frame.
   * @param {number} nowMs
   */
  update(nowMs) {
    this.#updatedMs = nowMs;
    this.#deliver(nowMs);
  }

  /**
   * A timer's call. It runs in a task of its own, so the code that awaited `join` has had its turn.
   * @param {number} nowMs
   */
  poll(nowMs) {
    if (this.ready && nowMs >= this.#updatedMs + PATIENCE_MS) this.#deliver(nowMs);
  }

  /**
   * A message's call. It may come in the same task as READY did, before the game could register anything.
   * @param {number} nowMs
   */
  arrive(nowMs) {
    if (this.#listening || nowMs >= (this.#readyMs ?? nowMs) + PATIENCE_MS) this.poll(nowMs);
  }

  /** @param {number} nowMs */
  #deliver(nowMs) {
    if (this.#delivering || this.closed) return;
    this.#delivering = true;
    this.#listening = true;
    try {
      for (const notice of this.#held.splice(0)) this.#notify(notice);
      for (const update of this.#queue.splice(0)) {
        this.#applyState(update);
        for (const notice of update.notices) this.#notify(notice);
      }
      this.#advance(nowMs);
      this.#commands.expire(nowMs);
      if (this.#closing) {
        this.closed = this.#closing;
        this.#commands.abandon(this.closed);
        this.closings.fire(0, this.applied, this.closed);
      }
    } finally {
      this.#delivering = false;
    }
  }

  /** @param {Update} update */
  #applyState({ tick, changes }) {
    // All of it first, so that no callback sees half an update.
    this.store.apply(tick, changes);
    const applied = ++this.applied;
    for (const { entity, component, before, value } of changes) {
      if (component === undefined) continue;
      if (before === undefined) this.added.fire(component.index, applied, entity, value);
      else if (value === undefined) this.removed.fire(component.index, applied, entity, before);
      else this.changed.fire(component.index, applied, entity, value, before);
    }
  }

  /** @param {Notice} notice */
  #notify(notice) {
    if (notice.kind === "event") this.events.fire(notice.event.index, this.applied, notice.value);
    else if (notice.kind === "command") this.#handlers.run(notice);
    else this.#commands.settle(notice);
  }

  /** @param {number} nowMs */
  #advance(nowMs) {
    this.#deliveredMs = nowMs;
    this.store.smoothing.advance(this.#jitter.advance(nowMs) / this.#tickMs);
  }
}
