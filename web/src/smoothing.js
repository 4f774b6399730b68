import { ANGLE, RECORD } from "./types.js";

/** @import { Component } from "./schema.js" */
/** @import { Type } from "./types.js" */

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

/** The recent values of one smoothed component of one entity, oldest first. There are seldom more than three. */
export class Track {
  /** How far what is drawn has gone from `from` to `to`. */
  fraction = 0;
  #smoothing;
  #component;
  #ticks;
  #values;
  #count = 1;
  /** Samples before this tick belong to a teleport. */
  #snapBeforeTick = 0;
  /** @type {any} the value at that fraction, once it has been asked for */
  #shown = undefined;

  /**
   * @param {Smoothing} smoothing
   * @param {Component} component
   * @param {number} tick
   * @param {any} value
   */
  constructor(smoothing, component, tick, value) {
    this.#smoothing = smoothing;
    this.#component = component;
    this.#ticks = [tick];
    this.#values = [value];
  }

  get from() {
    return this.#values[0];
  }

  get to() {
    return this.#values[1];
  }

  /** What to draw, once `advance` has said that there is further to go. */
  get shown() {
    const { from, to, fraction } = this;
    this.#shown ??= fraction === 0 ? from : shift(this.#component.type, from, from, to, fraction);
    return this.#shown;
  }

  /**
   * @param {number} tick
   * @param {any} value
   */
  add(tick, value) {
    this.#dropPassed();
    if (tick > this.#ticks[this.#count - 1]) {
      if (this.#count === MOST_SAMPLES) this.#drop(1);
      this.#ticks[this.#count++] = tick;
    }
    this.#values[this.#count - 1] = value;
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
    if (this.#count === 1) return false;
    const { period } = this.#component;
    const ticks = this.#ticks;
    // A longer gap was a rest, and the movement began only in its last period.
    const start = Math.max(ticks[0], ticks[1] - period);
    const fraction = Math.max(0, (this.#drawnTick - start) / (ticks[1] - start));
    if (fraction !== this.fraction) this.#shown = undefined;
    this.fraction = fraction;
    return true;
  }

  /** Draws the latest value. */
  snap() {
    this.#drop(this.#count - 1);
  }

  /** A period behind, because the sample to head for is sent that much later than the one before it. */
  get #drawnTick() {
    return this.#smoothing.renderTick - this.#component.period;
  }

  #dropPassed() {
    while (this.#count > 1 && this.#ticks[1] <= this.#drawnTick) this.#drop(1);
  }

  /** @param {number} passed */
  #drop(passed) {
    this.#count -= passed;
    for (let i = 0; i < this.#count; i++) {
      this.#ticks[i] = this.#ticks[i + passed];
      this.#values[i] = this.#values[i + passed];
    }
    this.#shown = undefined;
  }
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
