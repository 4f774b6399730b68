import { differences } from "./differences.js";
import { Handlers } from "./handlers.js";
import { Listeners } from "./listeners.js";
import { Observers } from "./observers.js";
import { hostOf } from "./ownership.js";

/** @import { Commands } from "./commands.js" */
/** @import { Notice, Update } from "./decoder.js" */
/** @import { Disconnected, Warn } from "./errors.js" */
/** @import { Seat } from "./seat.js" */

/** How long the game may go without calling `update` before the client stops waiting for it. */
const PATIENCE_MS = 250;
const UNATTENDED_FRAME_MS = 50;

/** Hands what has arrived to the game, in order: in its `update`, or unprompted when it makes no such calls. */
export class Delivery {
  observers = new Observers();
  events = new Listeners();
  /** By "drop", "rejoin", "close" and "host". */
  link = new Listeners();
  /** @type {Set<object>} one for each `run` that has not been stopped */
  runs = new Set();
  /** @type {Disconnected | undefined} set once the game has been told */
  closed;

  #commands;
  /** @type {Seat | undefined} */
  #seat;
  /** @type {(() => void)[]} */
  #queue = [];
  /** @type {Disconnected | undefined} */
  #closing;
  /** @type {number | undefined} */
  #readyMs;
  #host = 0;
  #listening = false;
  #delivering = false;
  #updatedMs = Number.NEGATIVE_INFINITY;
  #deliveredMs = Number.NEGATIVE_INFINITY;

  /**
   * @param {Commands} commands
   * @param {Warn} warn
   */
  constructor(commands, warn) {
    this.handlers = new Handlers(warn);
    this.#commands = commands;
  }

  /** Whether the game has a view. */
  get ready() {
    return this.#readyMs !== undefined;
  }

  /** The seat whose view the game sees, once `ready`. It outlasts its connection until the next takes its place. */
  get seat() {
    return /** @type {Seat} */ (this.#seat);
  }

  /** When `poll` next has something to do. */
  get dueMs() {
    if (this.#readyMs === undefined || this.closed) return Number.POSITIVE_INFINITY;
    if (!this.#listening) return this.#readyMs;
    if (this.runs.size > 0) return this.#runDueMs;
    let dueMs = this.#commands.nextDeadlineMs;
    if (!this.seat.vacated) dueMs = Math.min(dueMs, this.seat.uplink.steps.dueMs);
    if (this.seat.moving) dueMs = Math.min(dueMs, this.#deliveredMs + UNATTENDED_FRAME_MS);
    if (this.#queue.length > 0 || this.#commands.anyToPredict || this.#closing) dueMs = this.#deliveredMs;
    return Math.max(dueMs, this.#updatedMs + PATIENCE_MS);
  }

  /** When a `run` next stands in for the game's frame. */
  get #runDueMs() {
    const { vacated, rules, schema } = this.seat;
    return (vacated ? undefined : rules?.nextMs) ?? this.#updatedMs + schema.tickMs;
  }

  /** @param {() => void} task run after all that came before it is delivered */
  post(task) {
    this.#queue.push(task);
  }

  /**
   * @param {Seat} seat whose first view is whole
   * @param {number} nowMs
   */
  show(seat, nowMs) {
    if (this.ready) this.post(() => this.#replace(seat));
    else this.#host = hostOf(seat.store);
    this.#seat ??= seat;
    this.#readyMs ??= nowMs;
    this.post(() => this.#notify(seat.held.splice(0)));
  }

  /** @param {Update} update of the seat last given to `show` */
  add(update) {
    this.post(() => {
      // All of it first, so that no callback sees half an update.
      this.observers.tell(this.seat.apply(update));
      this.#tellHost();
      this.#notify(update.notices);
    });
  }

  /** @param {Disconnected} reason */
  drop(reason) {
    this.post(() => this.link.fire("drop", this.observers.made, reason));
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
    this.#deliver(nowMs, true);
  }

  /**
   * A timer's call. It runs in a task of its own, so the code that awaited `join` has had its turn.
   * @param {number} nowMs
   */
  poll(nowMs) {
    if (!this.ready) return;
    if (this.runs.size > 0 && nowMs >= this.#runDueMs) this.update(nowMs);
    else if (nowMs >= this.#updatedMs + PATIENCE_MS) this.#deliver(nowMs, false);
  }

  /**
   * A message's call. It may come in the same task as READY did, before the game could register anything.
   * @param {number} nowMs
   */
  arrive(nowMs) {
    if (this.#listening || nowMs >= (this.#readyMs ?? nowMs) + PATIENCE_MS) this.poll(nowMs);
  }

  /**
   * @param {number} nowMs
   * @param {boolean} attended only the game's own calls run ticks, so that a host whose game has stopped is replaced
   */
  #deliver(nowMs, attended) {
    if (this.#delivering || this.closed) return;
    this.#delivering = true;
    this.#listening = true;
    this.#deliveredMs = nowMs;
    try {
      // Before the frame moves on, so that what a player did is predicted on what they saw, as the server will judge it.
      this.#predict(nowMs);
      while (this.#queue.length > 0) {
        for (const task of this.#queue.splice(0)) task();
      }
      this.seat.advance(nowMs);
      if (attended && !this.seat.vacated) this.seat.rules?.advance(nowMs);
      this.#commands.expire(nowMs);
      this.predictCommands(nowMs);
      const { layers } = this.seat;
      if (layers?.anyStale) this.observers.tell(layers.follow([]));
      if (this.#closing) {
        this.closed = this.#closing;
        this.#commands.abandon(this.closed);
        if (layers) this.observers.tell(layers.dropAll());
        this.link.fire("close", this.observers.made, this.closed);
      }
    } finally {
      this.#delivering = false;
    }
  }

  /** @param {Seat} seat */
  #replace(seat) {
    const old = this.seat;
    this.#seat = seat;
    seat.succeed(old);
    this.observers.tell([...differences(old, seat)]);
    this.#tellHost();
    this.link.fire("rejoin", this.observers.made);
  }

  /**
   * Runs new commands and the steps that are due.
   * @param {number} nowMs
   */
  #predict(nowMs) {
    const { seat } = this;
    for (;;) {
      this.predictCommands(nowMs);
      const changes = seat.vacated ? undefined : seat.predictor?.step(nowMs);
      if (!changes) return;
      this.observers.tell(changes);
    }
  }

  /** @param {number} nowMs */
  predictCommands(nowMs) {
    for (const changes of this.#commands.predict(nowMs)) this.observers.tell(changes);
  }

  #tellHost() {
    const before = this.#host;
    this.#host = hostOf(this.seat.store);
    if (this.#host !== before) this.link.fire("host", this.observers.made, this.#host);
  }

  /** @param {Notice[]} notices */
  #notify(notices) {
    for (const notice of notices) {
      if (notice.kind === "event") this.events.fire(notice.event.name, this.observers.made, notice.value);
      else if (notice.kind === "command") this.handlers.run(notice, this.seat);
      else if (notice.kind === "result") this.#commands.settle(notice);
      else if (!this.seat.vacated) this.seat.rules?.hear(notice, this.#deliveredMs);
    }
  }
}
