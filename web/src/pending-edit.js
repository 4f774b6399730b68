import { ChangeLog } from "./change-log.js";
import { CHANGE, inverse, merge, overlaid, referencesOf, SPAWN, writes } from "./edit.js";
import { readEdit, writeEdit } from "./edit-codec.js";
import { Refusal } from "./errors.js";

/** @import { Edit } from "./edit.js" */
/** @import { Warn } from "./errors.js" */
/** @import { Layer, Layers } from "./layers.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Step } from "./undo-history.js" */

/** An edit, undo or redo from its making to its result, over any number of connections. */
export class PendingEdit {
  /**
   * The one that this takes back, until that has its result. If it went ahead of that, and another player had made the
   * very same change first, it would take back theirs.
   * @type {PendingEdit | undefined}
   */
  reverses;
  doomed = false;
  #sequence = Number.POSITIVE_INFINITY;
  /** @type {Edit} the spawns that it refers to and that were unconfirmed when it was made */
  #builtOn;
  /** @type {Layer | undefined} */
  #layer;
  /** @type {{ schema: Schema, edit: Uint8Array } | undefined} */
  #encoded;

  /**
   * @param {Step} step
   * @param {"edit" | "undo" | "redo"} kind
   * @param {Seat} seat
   * @param {string} map
   */
  constructor(step, kind, { predicted, store }, map) {
    this.step = step;
    this.kind = kind;
    this.map = map;
    const edit = this.#oriented(step.edit);
    this.#builtOn = referencesOf(edit)
      .filter((entity) => predicted.read(entity, undefined) && !store.read(entity, undefined))
      .map((entity) => ({ entity, action: CHANGE, changes: [] }));
    this.edit = overlaid(edit, this.#builtOn);
    /** The greatest id that it spawns with for the first time, or 0. */
    this.lastNew = kind === "edit" ? (edit.findLast(({ action }) => action === SPAWN)?.entity ?? 0) : 0;
  }

  /** Until it is, later commands wait too. */
  get ready() {
    return this.doomed || !this.reverses;
  }

  /**
   * If it does not hold just now, it throws the `Refusal` or shows nothing and leaves the answer to the server.
   * @param {ChangeLog} log
   * @param {boolean} mustHold
   */
  make(log, mustHold) {
    try {
      merge(this.edit, log);
    } catch (error) {
      if (mustHold || !(error instanceof Refusal)) throw error;
    }
  }

  /**
   * Puts its layer on top.
   * @param {Layers} layers
   * @param {ChangeLog} made what it has just written
   */
  show(layers, made) {
    const entities = new Map(this.edit.map((entry) => [entry.entity, writes(entry)]));
    this.#layer = { guessed: false, over: false, entities, run: (log) => this.make(log, false) };
    return layers.push(this.#layer, made, 0, 0);
  }

  /**
   * @param {Seat} seat of a new connection
   * @param {string} mapNow
   */
  showAgain({ allowance, layers, lastHandled }, mapNow) {
    allowance.useUpTo(this.lastNew);
    if (!layers || this.doomed || this.map !== mapNow || this.#sequence <= lastHandled) return;
    const log = new ChangeLog(layers.state);
    this.make(log, false);
    this.show(layers, log);
  }

  /** @param {number} lastHandled the replica shows the server's commands up to this one */
  applied(lastHandled) {
    if (this.#sequence <= lastHandled) this.withdraw();
  }

  withdraw() {
    if (this.#layer) this.#layer.over = true;
  }

  /**
   * Notes in its step what the server made of it.
   * @param {Uint8Array} result
   * @returns {boolean} whether that was anything else than it asked
   */
  mendStep(result) {
    const outcome = this.#encoded ? readEdit(result, this.#encoded.schema) : [];
    this.step.edit = overlaid(this.step.edit, this.#oriented(outcome));
    return outcome.length > 0;
  }

  /** Its step has been mended, before it was sent. */
  revise() {
    this.edit = overlaid(this.#oriented(this.step.edit), this.#builtOn);
    this.#encoded = undefined;
    if (this.#layer) this.#layer.invalid = true;
  }

  /**
   * @param {Schema} schema
   * @param {Warn} warn
   */
  argumentsFor(schema, warn) {
    if (this.doomed) throw new Refusal("the edit that this would take back was refused");
    if (this.#encoded?.schema !== schema) this.#encoded = { schema, edit: writeEdit(this.edit, schema, warn) };
    return { edit: this.#encoded.edit, map: this.map, lastNew: this.lastNew };
  }

  /** @param {number} sequence */
  sentAs(sequence) {
    this.#sequence = sequence;
  }

  /** @param {Edit} edit */
  #oriented(edit) {
    return this.kind === "undo" ? inverse(edit) : edit;
  }
}
