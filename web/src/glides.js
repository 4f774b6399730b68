import { shift } from "./smoothing.js";
import { equal } from "./values.js";

/** @import { Component } from "./schema.js" */

/** @typedef {{ component: Component, from: any, to: any, startMs: number, lengthMs: number }} Glide */

/**
 * Spreads each jump of a predicted value over time. What is drawn is the newest value, less the part of each jump that
 * is yet to be shown. So steps add up to even movement, and a correction fades out without holding that movement up.
 */
export class Glides {
  /** The time of the frame. */
  nowMs = 0;
  /** @type {Map<number, Glide[]>} by entity */
  #glides = new Map();
  /** A bit for the low bits of each entity that may have a glide, which spares most others the search. */
  #sieve = 0;

  get any() {
    return this.#glides.size > 0;
  }

  /** @param {number} nowMs */
  advance(nowMs) {
    this.nowMs = nowMs;
    this.#sieve = 0;
    for (const entity of this.#glides.keys()) {
      this.#keep(entity, (glide) => this.#left(glide) > 0);
      this.#sieve |= bitOf(entity);
    }
  }

  /**
   * @param {number} entity
   * @param {Glide} glide
   */
  add(entity, glide) {
    const { from, to, lengthMs } = glide;
    if (lengthMs === 0 || from === undefined || to === undefined || equal(from, to) || this.#left(glide) <= 0) return;
    this.#sieve |= bitOf(entity);
    this.#glides.set(entity, [...(this.#glides.get(entity) ?? []), glide]);
  }

  /**
   * @param {number} entity
   * @param {Component} [component] all, if none is given
   */
  snap(entity, component) {
    this.#keep(entity, (glide) => component !== undefined && glide.component !== component);
  }

  clear() {
    this.#glides.clear();
  }

  /**
   * @param {number} entity
   * @param {Component} component
   * @param {any} newest
   */
  shown(entity, component, newest) {
    const glides = this.#sieve & bitOf(entity) ? this.#glides.get(entity) : undefined;
    if (glides === undefined) return newest;
    let value = newest;
    for (const glide of glides) {
      if (glide.component === component) value = shift(component.type, value, glide.to, glide.from, this.#left(glide));
    }
    return value;
  }

  /** @param {Glide} glide */
  #left({ startMs, lengthMs }) {
    return Math.min(1, 1 - (this.nowMs - startMs) / lengthMs);
  }

  /**
   * @param {number} entity
   * @param {(glide: Glide) => boolean} wanted
   */
  #keep(entity, wanted) {
    const kept = this.#glides.get(entity)?.filter(wanted);
    if (kept?.length) this.#glides.set(entity, kept);
    else this.#glides.delete(entity);
  }
}

/** @param {number} entity */
function bitOf(entity) {
  return 1 << (entity & 31);
}
