import { Clock } from "./clock.js";
import { Decoder } from "./decoder.js";
import { Desk } from "./desk.js";
import { Allowance } from "./edit-allowance.js";
import { Disconnected, malformed } from "./errors.js";
import { Ids } from "./ids.js";
import { NOTHING_SEEN } from "./intent.js";
import { JitterBuffer } from "./jitter.js";
import { Layers } from "./layers.js";
import { OwnersRules } from "./owners-rules.js";
import { Predictor } from "./predictor.js";
import { Store } from "./store.js";
import { Uplink } from "./uplink.js";

/** @import { Change } from "./change.js" */
/** @import { Notice, Update } from "./decoder.js" */
/** @import { Journey, Login } from "./journey.js" */
/** @import { Schema } from "./schema.js" */

const MOST_QUEUED_RESULTS = 65536;
const MOST_HELD_NOTICES = 16384;

/** One connection's seat in a room: the parts that start afresh with each WELCOME, wired together. */
export class Seat {
  clock = new Clock();
  ids = new Ids();
  allowance = new Allowance();
  /** The last command that the server had handled at WELCOME. */
  handledBefore = 0;
  #commandApplied = 0;
  /** Whether the first view is whole. */
  ready = false;
  /** Whether the connection has ended. The store can still be read. */
  vacated = false;
  /** @type {Notice[]} from before the game could be shown this seat */
  held = [];
  /** What the last frame showed. */
  seen = NOTHING_SEEN;
  #heldBytes = 0;
  #jitter = new JitterBuffer();
  #journey;

  /**
   * @param {Journey} journey
   * @param {Schema} schema
   * @param {Login} login
   * @param {(message: Uint8Array<ArrayBuffer>) => void} send
   */
  constructor(journey, schema, login, send) {
    this.#journey = journey;
    this.schema = schema;
    this.login = login;
    this.store = new Store(schema);
    this.decoder = new Decoder(schema, journey.settings.maxMessageBytes, journey.settings.keepChunks);
    const owning = schema.letsOwnersWrite || journey.settings.hasRules;
    // Most games need none, and then pay for no second state.
    this.layers = schema.predicts || schema.editable || owning ? new Layers(this.store) : undefined;
    /** @type {Predictor | undefined} */
    this.predictor = this.layers && schema.predicts ? new Predictor(journey, this, this.layers) : undefined;
    /** @type {Desk | undefined} */
    this.desk = this.layers && owning ? new Desk(journey, this, this.layers) : undefined;
    /** @type {Uplink} */
    this.uplink = new Uplink(schema, this.clock, send, journey.warn, this.desk?.outgoing, this.decoder.chunks);
    /** @type {OwnersRules | undefined} */
    this.rules = this.desk && new OwnersRules(journey, this.desk, this.uplink);
    /** The store, with any layers on top. */
    this.predicted = this.layers?.state ?? this.store;
    this.drawn = this.layers?.drawn ?? this.store.drawn;
  }

  /** The store shows the edits up to this command. */
  get lastHandled() {
    return Math.max(this.handledBefore, this.#commandApplied);
  }

  /** @param {Seat} old whose place in the game's sight this one takes */
  succeed(old) {
    this.#journey.edits.rejoin(this, old.login === this.login);
  }

  /** Whether another frame would draw something else. */
  get moving() {
    return this.store.smoothing.moving || this.layers?.glides.any === true;
  }

  /**
   * Does all for a decoded update that must not wait for the game's next frame.
   * @param {Update} update
   * @param {number} bytes its size on the wire
   * @param {number} arrivalMs
   * @param {number} nowMs later than the arrival if there was inflating to wait for
   */
  accept(update, bytes, arrivalMs, nowMs) {
    let asked = 0;
    for (const notice of update.notices) if (notice.kind === "command") asked++;
    if (this.uplink.outbox.size + asked > MOST_QUEUED_RESULTS) {
      throw new Disconnected("too-fast", "the server sends commands faster than they may be answered");
    }
    this.uplink.steps.confirm(update.stepsApplied);
    if (this.desk) this.desk.outgoing.confirm(update.proposalsHandled);
    else if (update.proposalsHandled > 0) throw malformed("the server has handled proposals in a game that has none");
    for (const grant of update.grants) this.ids.grant(grant);
    for (const grant of update.editorGrants) this.allowance.add(grant);
    const tickTimeMs = update.tick * this.schema.tickMs;
    this.clock.hear(tickTimeMs, arrivalMs, update.pong);
    this.#jitter.hear(tickTimeMs, arrivalMs);
    for (const notice of update.notices) {
      if (notice.kind === "result") this.#journey.commands.hear(notice);
    }
    if (this.ready) this.#journey.delivery.add(update);
    else this.#load(update, arrivalMs);
    this.uplink.acknowledge(bytes, nowMs);
  }

  /**
   * @param {Update} update
   * @returns {Change[]} what it comes to once any layers are back on it
   */
  apply(update) {
    this.store.apply(update.tick, update.changes);
    this.predictor?.settle(update);
    this.#commandApplied += update.commandsApplied;
    // During a first view the edits' layers are still on the seat before.
    if (this.ready && update.commandsApplied > 0) this.#journey.edits.applied(this.#commandApplied);
    if (this.ready) this.#journey.edits.followMap(this);
    this.desk?.outgoing.settle(update.proposalsHandled);
    this.desk?.noteHost();
    return this.layers?.follow(update.changes) ?? update.changes;
  }

  /** @param {number} nowMs the moment to interpolate for */
  advance(nowMs) {
    const renderTick = this.#jitter.advance(nowMs) / this.schema.tickMs;
    this.store.smoothing.renderTick = renderTick;
    this.layers?.glides.advance(nowMs);
    this.seen = { updateTick: this.store.tick, renderTick: Math.max(0, renderTick) };
  }

  /** @param {Uint8Array} result dropped if it is too late, since the next connection numbers its calls from 1 again */
  reply(result) {
    if (this.vacated) return;
    this.uplink.outbox.add(result);
    this.#journey.flush();
  }

  /** The connection has ended. */
  vacate() {
    this.vacated = true;
    if (this.ready) return;
    // The view will never be shown, but no result comes twice.
    const { commands, delivery } = this.#journey;
    for (const notice of this.held.splice(0)) {
      if (notice.kind === "result") delivery.post(() => commands.settle(notice));
    }
  }

  /**
   * @param {Update} update part of the first view, which the game cannot see yet
   * @param {number} arrivalMs
   */
  #load(update, arrivalMs) {
    for (const notice of update.notices) this.held.push(notice);
    this.#heldBytes += update.noticeBytes;
    if (this.held.length > MOST_HELD_NOTICES || this.#heldBytes > this.#journey.settings.maxMessageBytes) {
      throw new Disconnected("too-slow", "too many events arrived before the first view was whole");
    }
    this.apply(update);
    this.advance(arrivalMs);
    this.ready = update.ready;
  }
}
