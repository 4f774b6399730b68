import { malformed } from "./errors.js";

/** @import { Motions } from "./motions.js" */
/** @import { Component } from "./schema.js" */
/** @import { Raw } from "./values.js" */

/** One component of one entity, as last sent. It is changed in place, so that a stream can hold on to it. */
export class Baseline {
  /** @type {Raw} `undefined` for good once the component or its entity has left the view */
  raw = undefined;
  tick = 0;

  /**
   * @param {Viewed} entity
   * @param {number} firstLane where its motions are
   */
  constructor(entity, firstLane) {
    this.entity = entity;
    /** The entity's, kept here to spare each change a visit to it. */
    this.id = entity.id;
    this.firstLane = firstLane;
  }
}

/** An entity in the view. */
export class Viewed {
  /** @type {Map<Component, Baseline>} */
  baselines = new Map();
  #motions;

  /**
   * @param {number} id
   * @param {Motions} motions
   */
  constructor(id, motions) {
    this.#motions = motions;
    this.id = id;
  }

  /**
   * @param {Component} component
   * @param {Raw} raw
   */
  set(component, raw) {
    const baseline = this.baselines.get(component) ?? new Baseline(this, this.#motions.take(component.type.lanes));
    baseline.raw = raw;
    this.baselines.set(component, baseline);
    return baseline;
  }

  /** @param {Component} component */
  unset(component) {
    const baseline = this.baselines.get(component);
    if (baseline === undefined) return;
    baseline.raw = undefined;
    this.#motions.giveBack(baseline.firstLane, component.type.lanes);
    this.baselines.delete(component);
  }

  /** @param {Component} component one that a delta is for */
  baselineOf(component) {
    const baseline = this.baselines.get(component);
    if (baseline === undefined) throw malformed(`a delta is for ${component.name}, which entity ${this.id} lacks`);
    return baseline;
  }

  /**
   * The component whose value the game is shown for this one.
   * @param {Component} component
   */
  carrierOf(component) {
    return component.exact && this.baselines.has(component.exact) ? component.exact : component;
  }
}
