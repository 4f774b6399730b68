import { presentStored } from "./stored.js";
import { ANGLE, RECORD } from "./types.js";
import { Compound, present, presentNumber } from "./values.js";

/** @import { Component } from "./schema.js" */
/** @import { Stored } from "./stored.js" */
/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */

/** @typedef {{ tick: number, stored: Stored, next: Sample | undefined }} Sample */

// Over a second's worth at 120 updates a second, which is more than the jitter buffer holds back.
const MOST_SAMPLES = 128;

/** The moment that a replica's tracks are drawn at. Nothing is worked out until it is read, so a frame costs what it draws. */
export class Smoothing {
  renderTick = Number.NEGATIVE_INFINITY;
  /** The render tick by which every track has come to rest. */
  restTick = Number.NEGATIVE_INFINITY;

  get moving() {
    return this.renderTick < this.restTick;
  }
}

/**
 * The recent values of one smoothed component of one entity. There are seldom more than three. They are linked, and not
 * in arrays, since an update's samples then lie together in memory, and each tick starts with cold caches.
 */
export class Track {
  /** How far what is drawn has gone from `from` to `to`. */
  fraction = 0;
  #smoothing;
  #component;
  /** @type {Sample} */
  #oldest;
  #latest;
  #count = 1;
  /** Samples before this tick belong to a teleport. */
  #snapBeforeTick = 0;
  /** @type {any} the value at that fraction, once it has been asked for */
  #shown = undefined;

  /**
   * @param {Smoothing} smoothing
   * @param {Component} component
   * @param {number} tick
   * @param {Stored} stored
   */
  constructor(smoothing, component, tick, stored) {
    this.#smoothing = smoothing;
    this.#component = component;
    this.#oldest = { tick, stored, next: undefined };
    this.#latest = this.#oldest;
  }

  get from() {
    return this.#oldest.stored;
  }

  get to() {
    return this.#oldest.next?.stored;
  }

  /** What to draw, once `advance` has said that there is further to go. */
  get shown() {
    this.#shown ??= between(this.#component, this.from, this.to, this.fraction);
    return this.#shown;
  }

  /**
   * @param {number} tick
   * @param {Stored} stored
   */
  add(tick, stored) {
    this.#dropPassed();
    if (tick > this.#latest.tick) {
      if (this.#count === MOST_SAMPLES) this.#dropOldest();
      this.#latest.next = { tick, stored, next: undefined };
      this.#latest = this.#latest.next;
      this.#count++;
    } else {
      this.#latest.stored = stored;
    }
    this.#shown = undefined;
    if (tick < this.#snapBeforeTick) this.snap();
    else this.#smoothing.restTick = Math.max(this.#smoothing.restTick, tick + this.#component.period);
  }

  /**
   * The entity teleported. A component with a long period may bring the new value up to a period later.
   * @param {number} tick
   */
  jump(tick) {
    this.#snapBeforeTick = tick + this.#component.period;
    this.snap();
  }

  /**
   * Moves on to the frame that is being drawn.
   * @returns {boolean} whether there is further to go
   */
  advance() {
    this.#dropPassed();
    const { tick, next } = this.#oldest;
    if (next === undefined) return false;
    // A longer gap was a rest, and the movement began only in its last period.
    const start = Math.max(tick, next.tick - this.#component.period);
    const fraction = Math.max(0, (this.#drawnTick - start) / (next.tick - start));
    if (fraction !== this.fraction) this.#shown = undefined;
    this.fraction = fraction;
    return true;
  }

  /** Draws the latest value. */
  snap() {
    while (this.#count > 1) this.#dropOldest();
  }

  /** A period behind, because the sample to head for is sent that much later than the one before it. */
  get #drawnTick() {
    return this.#smoothing.renderTick - this.#component.period;
  }

  #dropPassed() {
    while (this.#oldest.next !== undefined && this.#oldest.next.tick <= this.#drawnTick) this.#dropOldest();
  }

  #dropOldest() {
    const dropped = this.#oldest;
    this.#oldest = /** @type {Sample} */ (dropped.next);
    // If it has reached the old generation, its link would keep every later sample alive until a full collection.
    dropped.next = undefined;
    this.#count--;
    this.#shown = undefined;
  }
}

/**
 * @param {Component} component
 * @param {Stored} from
 * @param {Stored} to
 * @param {number} fraction
 */
function between(component, from, to, fraction) {
  if (fraction === 0) return presentStored(component, from);
  if (from instanceof Compound && to instanceof Compound) return betweenRaw(component.type, from, to, fraction);
  const start = presentStored(component, from);
  return shift(component.type, start, start, presentStored(component, to), fraction);
}

/**
 * Gives what `shift` would, without making the values at either end.
 * @param {Type} type
 * @param {Raw} from
 * @param {Raw} to
 * @param {number} fraction
 * @returns {any}
 */
function betweenRaw(type, from, to, fraction) {
  if (!type.blends || from === to) return present(type, from);
  if (type.kind !== RECORD) {
    const start = presentNumber(type, from);
    return shiftNumber(type, start, presentNumber(type, to) - start, fraction);
  }
  const { fields } = type;
  const record = { ...type.blank };
  for (let i = 0; i < fields.length; i++) {
    record[fields[i].name] = betweenRaw(fields[i].type, from.parts[i], to.parts[i], fraction);
  }
  return Object.freeze(record);
}

/**
 * Moves a value by a fraction of the way between two others.
 * @param {Type} type
 * @param {any} value
 * @param {any} from
 * @param {any} to
 * @param {number} fraction
 * @returns {any}
 */
export function shift(type, value, from, to, fraction) {
  if (!type.blends || from === to) return value;
  if (type.kind !== RECORD) return shiftNumber(type, value, to - from, fraction);
  const { fields } = type;
  const record = { ...type.blank };
  for (let i = 0; i < fields.length; i++) {
    const { name } = fields[i];
    record[name] = shift(fields[i].type, value[name], from[name], to[name], fraction);
  }
  return Object.freeze(record);
}

/**
 * @param {Type} type a float, a double or an angle
 * @param {number} value
 * @param {number} way
 * @param {number} fraction
 */
export function shiftNumber(type, value, way, fraction) {
  if (way === 0) return value;
  if (type.kind !== ANGLE) return Math.min(Math.max(value + way * fraction, type.min), type.max);
  const { turn } = type;
  const angle = value + (way - turn * Math.round(way / turn)) * fraction;
  return angle - turn * Math.floor(angle / turn);
}
