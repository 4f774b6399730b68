import { presentStored } from "./stored.js";
import { Table } from "./table.js";

/** @import { Component, Schema } from "./schema.js" */
/** @import { Track } from "./smoothing.js" */
/** @import { Stored } from "./stored.js" */

/** One component of one entity. */
export class Cell {
  /** @type {Track | undefined} */
  track = undefined;

  /**
   * @param {number} id
   * @param {Component | undefined} component
   * @param {Stored} stored
   */
  constructor(id, component, stored) {
    this.id = id;
    this.component = component;
    this.stored = stored;
  }

  get value() {
    return presentStored(this.component, this.stored);
  }
}

/** @typedef {Partial<Cell> & { id: number }} Row */

/**
 * What a `World` reads. In place of a component, `undefined` stands for the entity itself, whose value is `true`.
 * @typedef {object} Source
 * @property {Schema} schema
 * @property {number} tick
 * @property {(entity: number, component: Component | undefined) => any} read `undefined` if absent
 * @property {(component: Component | undefined) => readonly Row[]} rows at least those that have it, in order
 * @property {(row: Row, component: Component) => any} readRow as `read`, but with no search if the row is a cell
 */

/**
 * Entities and the values of their components.
 * @implements {Source}
 */
export class State {
  tick = 0;
  /** @type {Table<Cell>} */
  #entities = new Table();
  /** @type {Table<Cell>[]} */
  #columns;

  /** @param {Schema} schema */
  constructor(schema) {
    this.schema = schema;
    this.#columns = schema.columns.map(() => new Table());
  }

  /** @param {Component | undefined} component */
  column(component) {
    return component ? this.#columns[component.index] : this.#entities;
  }

  /** @param {Component | undefined} component */
  rows(component) {
    return this.column(component).ordered();
  }

  /**
   * @param {number} entity
   * @param {Component | undefined} component
   */
  read(entity, component) {
    return this.column(component).get(entity)?.value;
  }

  /**
   * @param {Row} row
   * @param {Component} component
   */
  readRow({ id, value }, component) {
    return value ?? this.read(id, component);
  }

  /**
   * @param {number} entity
   * @param {Component | undefined} component
   * @param {Stored} stored `undefined` removes
   * @returns {Cell | undefined} the cell that holds it
   */
  write(entity, component, stored) {
    const column = this.column(component);
    let cell = column.get(entity);
    // A cell that goes is emptied too, for whoever is still walking the rows.
    if (cell) cell.stored = stored;
    if (stored === undefined) {
      column.delete(entity);
      return undefined;
    }
    if (!cell) {
      cell = new Cell(entity, component, stored);
      column.add(cell);
    }
    return cell;
  }
}
