import { shift } from "./smoothing.js";
import { equal } from "./values.js";

/** @import { Component } from "./schema.js" */

/** @typedef {{ component: Component, from: any, to: any, startMs: number, lengthMs: number }} Jump */
/** @typedef {Jump & { left: number }} Glide with the fraction that is yet to be shown in this frame */

/** @type {readonly Glide[]} */
const NONE = [];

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
    this.#glides.forEach((glides, entity) => {
      for (const glide of glides) glide.left = this.#left(glide);
      this.#keep(entity, underWay);
      this.#sieve |= bitOf(entity);
    });
  }

  /**
   * @param {number} entity
   * @param {Jump} jump
   */
  add(entity, jump) {
    const { component, from, to, startMs, lengthMs } = jump;
    const left = this.#left(jump);
    if (lengthMs === 0 || from === undefined || to === undefined || equal(from, to) || left <= 0) return;
    this.#glides.set(entity, [...this.of(entity), { component, from, to, startMs, lengthMs, left }]);
    this.#sieve |= bitOf(entity);
  }

  /**
   * Those of all its components.
   * @param {number} entity
   */
  of(entity) {
    return (this.#sieve & bitOf(entity) ? this.#glides.get(entity) : undefined) ?? NONE;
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
    let value = newest;
    for (const glide of this.of(entity)) {
      if (glide.component === component) value = shift(component.type, value, glide.to, glide.from, glide.left);
    }
    return value;
  }

  /** @param {Jump} jump */
  #left({ startMs, lengthMs }) {
    return Math.min(1, 1 - (this.nowMs - startMs) / lengthMs);
  }

  /**
   * @param {number} entity
   * @param {(glide: Glide) => boolean} wanted
   */
  #keep(entity, wanted) {
    const glides = this.#glides.get(entity);
    if (!glides || glides.every(wanted)) return;
    const kept = glides.filter(wanted);
    if (kept.length > 0) this.#glides.set(entity, kept);
    else this.#glides.delete(entity);
  }
}

/** @param {Glide} glide */
function underWay(glide) {
  return glide.left > 0;
}

/** @param {number} entity */
function bitOf(entity) {
  return 1 << (entity & 31);
}
