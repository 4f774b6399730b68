import { ANGLE, RECORD } from "./types.js";
import { setField } from "./values.js";

/** @import { Component } from "./schema.js" */
/** @import { Type } from "./types.js" */

// Over a second's worth at 120 updates a second, which is more than the jitter buffer holds back.
const MOST_SAMPLES = 128;

/** The recent values of one smoothed component of one entity. */
export class Track {
  #component;
  #ticks;
  #values;
  /** Samples before this tick belong to a teleport. */
  #snapBeforeTick = Number.NEGATIVE_INFINITY;

  /**
   * @param {Component} component
   * @param {number} tick
   * @param {any} value
   */
  constructor(component, tick, value) {
    this.#component = component;
    this.#ticks = [tick];
    this.#values = [value];
    /** What to draw. */
    this.shown = value;
    /** Whether `Smoothing` has it on its list. */
    this.listed = false;
  }

  get underWay() {
    return this.#ticks.length > 1;
  }

  /**
   * @param {number} tick
   * @param {any} value
   */
  add(tick, value) {
    const ticks = this.#ticks;
    const last = ticks.length - 1;
    if (tick <= ticks[last]) {
      this.#values[last] = value;
      if (last === 0) this.shown = value;
    } else {
      ticks.push(tick);
      this.#values.push(value);
    }
    if (tick < this.#snapBeforeTick) this.snap();
    else if (ticks.length > MOST_SAMPLES) this.#drop(1);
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
   * @param {number} renderTick
   * @returns {boolean} whether there is further to go
   */
  advance(renderTick) {
    const { period, type } = this.#component;
    const ticks = this.#ticks;
    const values = this.#values;
    // A period behind, because the sample to head for is sent that much later than the one before it.
    const tick = renderTick - period;
    let passed = 0;
    while (passed + 1 < ticks.length && ticks[passed + 1] <= tick) passed++;
    if (passed > 0) this.#drop(passed);
    if (ticks.length === 1) {
      this.shown = values[0];
      return false;
    }
    // A longer gap was a rest, and the movement began only in its last period.
    const start = Math.max(ticks[0], ticks[1] - period);
    const [from, to] = values;
    this.shown = tick <= start ? from : shift(type, from, from, to, (tick - start) / (ticks[1] - start));
    return true;
  }

  /** Draws the latest value. */
  snap() {
    this.#drop(this.#ticks.length - 1);
    this.shown = this.#values[0];
  }

  /** @param {number} count */
  #drop(count) {
    for (let i = 0; i < count; i++) {
      this.#ticks.shift();
      this.#values.shift();
    }
  }
}

/** Lists the tracks that are under way, so that a still entity costs nothing in a frame. */
export class Smoothing {
  /** @type {Track[]} */
  #moving = [];

  get moving() {
    return this.#moving.length > 0;
  }

  /**
   * @param {Track} track
   * @param {number} tick
   * @param {any} value
   */
  add(track, tick, value) {
    track.add(tick, value);
    if (!track.listed) this.#moving.push(track);
    track.listed = true;
  }

  /** @param {number} renderTick */
  advance(renderTick) {
    const moving = this.#moving;
    let kept = 0;
    for (let i = 0; i < moving.length; i++) {
      const track = moving[i];
      track.listed = track.advance(renderTick);
      if (track.listed) moving[kept++] = track;
    }
    moving.length = kept;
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
  if (type.kind === RECORD) {
    const { fields } = type;
    const record = {};
    for (let i = 0; i < fields.length; i++) {
      const { name } = fields[i];
      setField(record, name, shift(fields[i].type, value[name], from[name], to[name], fraction));
    }
    return Object.freeze(record);
  }
  if (type.kind !== ANGLE) return Math.min(Math.max(value + (to - from) * fraction, type.min), type.max);
  const { turn } = type;
  const shortest = to - from - turn * Math.round((to - from) / turn);
  return (((value + shortest * fraction) % turn) + turn) % turn;
}
