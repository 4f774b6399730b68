import { ChangeLog } from "./change-log.js";

/** @import { Component } from "./schema.js" */
/** @import { State } from "./state.js" */

/** Where the layered state is not what the server will judge an owner's next write by. It is worked out with the layers. */
export class Footing {
  /** @type {Set<number>} written by a group that is going to be dropped, which will raise their epochs */
  doomed = new Set();
  #underPredictions;

  /** @param {State} state */
  constructor(state) {
    this.#underPredictions = new ChangeLog(state);
  }

  /** @param {ChangeLog} log */
  predicted(log) {
    this.#underPredictions.append(log);
  }

  /**
   * @param {number} entity
   * @param {Component} component
   */
  written(entity, component) {
    this.#underPredictions.of(entity)?.delete(component);
  }

  /**
   * The value to patch. If the server makes a predicted change too it drops the write, so a patch is only ever read
   * against a state without it.
   * @param {number} entity
   * @param {Component} component
   * @param {any} shown
   */
  base(entity, component, shown) {
    const under = this.#underPredictions.of(entity);
    return under?.has(component) ? under.get(component) : shown;
  }
}
