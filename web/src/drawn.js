/** @import { Glides } from "./glides.js" */
/** @import { Component } from "./schema.js" */
/** @import { Row, Source, State } from "./state.js" */

/**
 * A state as it is drawn: interpolated, and with any glides. A page visits every entity in every frame, so a row costs
 * no search and no call that cannot be inlined.
 * @implements {Source}
 */
export class Drawn {
  #replica;

  /**
   * @param {State} state the replica, or a state that follows it
   * @param {State} replica whose cells have the tracks
   * @param {Glides} [glides]
   */
  constructor(state, replica, glides) {
    this.schema = state.schema;
    this.state = state;
    this.#replica = replica;
    this.glides = glides;
  }

  get tick() {
    return this.state.tick;
  }

  /** @param {Component | undefined} component */
  rows(component) {
    return this.state.rows(component);
  }

  /**
   * @param {number} entity
   * @param {Component | undefined} component
   * @returns {any}
   */
  read(entity, component) {
    const cell = this.state.column(component).get(entity);
    return cell && component ? this.readRow(cell, component) : cell?.value;
  }

  /**
   * @param {Row} row
   * @param {Component} component
   */
  readRow(row, component) {
    const { id, stored } = row;
    if (stored === undefined) return this.read(id, component);
    if (!component.smoothed) return row.value;
    const track = this.trackOf(row, component);
    const interpolated = track ? track.shown : row.value;
    return this.glides ? this.glides.shown(id, component, interpolated) : interpolated;
  }

  /**
   * The track that a cell of a smoothed component is on, if it is under way in this frame.
   * @param {Row} cell
   * @param {Component} component
   */
  trackOf(cell, component) {
    // A follower's cell goes when the replica's does, so the track that it finds once stays the right one.
    cell.track ??= this.#replica.column(component).get(cell.id)?.track;
    return cell.track?.advance() ? cell.track : undefined;
  }
}
