import { Smoothing, Track } from "./smoothing.js";
import { Table } from "./table.js";

/** @import { Change } from "./baselines.js" */
/** @import { Component, Schema } from "./schema.js" */

/** @typedef {{ id: number, value: any, track: Track | undefined }} Cell one component of one entity */

/** The state that the game has been shown. Both `replica` and `world` read it. */
export class Store {
  tick = 0;
  /** @type {Table<{ id: number, sinceTick: number }>} */
  entities = new Table();
  /** @type {Table<Cell>[]} by component */
  columns;
  smoothing = new Smoothing();
  #jumps;
  #smoothed;

  /** @param {Schema} schema */
  constructor({ components }) {
    this.columns = components.all.map(() => new Table());
    this.#jumps = components.find("$jumps");
    this.#smoothed = components.all.filter((component) => component.smoothed);
  }

  /**
   * @param {number} tick
   * @param {Change[]} changes
   */
  apply(tick, changes) {
    this.tick = tick;
    for (const change of changes) {
      const { entity, component, value } = change;
      if (component !== undefined) this.#set(component, change);
      else if (value) this.entities.add({ id: entity, sinceTick: tick });
      else this.entities.delete(entity);
    }
  }

  /**
   * @param {Component} component
   * @param {Change} change
   */
  #set(component, { entity, value, tick }) {
    const column = this.columns[component.index];
    if (value === undefined) {
      column.delete(entity);
      return;
    }
    const cell = column.get(entity);
    if (cell === undefined) {
      column.add({ id: entity, value, track: component.smoothed ? new Track(component, tick, value) : undefined });
    } else {
      cell.value = value;
      if (cell.track) this.smoothing.add(cell.track, tick, value);
    }
    // A count of jumps that arrives with its entity tells of the past.
    if (component === this.#jumps && (cell || this.entities.get(entity)?.sinceTick !== this.tick)) {
      for (const { index } of this.#smoothed) this.columns[index].get(entity)?.track?.jump(tick);
    }
  }
}
