/** @import { Component } from "./schema.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Cell } from "./store.js" */

/** @typedef {{ zone: string, x: number, y: number, z: number }} Place the zone is "" and z is 0 if there is none */

const SINGLETONS = 1;

/** A read-only view of the room. Entities and players are numbers, and 0 is none. */
export class World {
  #shown;
  #smooth;
  #roomTimeMs;

  /**
   * @param {{ seat: Seat }} shown whose seat is another after each rejoin
   * @param {boolean} smooth whether smoothed components read as interpolated
   * @param {() => number} roomTimeMs
   */
  constructor(shown, smooth, roomTimeMs) {
    this.#shown = shown;
    this.#smooth = smooth;
    this.#roomTimeMs = roomTimeMs;
  }

  /** The tick of the last update applied. */
  get tick() {
    return this.#store.tick;
  }

  /** That tick on the room's clock. */
  get timeMs() {
    return this.#store.tick * this.#schema.tickMs;
  }

  /**
   * The room's map, or "" if its game has none.
   * @returns {string}
   */
  get map() {
    return this.#get(SINGLETONS, this.#schema.components.find("$map")) ?? "";
  }

  /** @param {number} entity */
  exists(entity) {
    return this.#store.entities.get(entity) !== undefined;
  }

  /**
   * @param {number} entity
   * @param {string} name
   */
  has(entity, name) {
    return this.get(entity, name) !== undefined;
  }

  /**
   * @param {number} entity
   * @param {string} name
   * @returns {any} `undefined` if absent
   */
  get(entity, name) {
    return this.#get(entity, this.#schema.components.expect(name));
  }

  /**
   * @param {string} name
   * @returns {any} `undefined` if absent
   */
  singleton(name) {
    return this.get(SINGLETONS, name);
  }

  /**
   * Visits the entities that have all the named components, in id order.
   * @param {string | readonly string[]} names
   * @param {(entity: number, ...values: any[]) => void} visit
   */
  each(names, visit) {
    const { components } = this.#schema;
    if (typeof names === "string") {
      for (const cell of this.#cells(components.expect(names))) visit(cell.id, this.#read(cell));
      return;
    }
    const wanted = names.map((name) => components.expect(name));
    for (const { id } of wanted.length > 0 ? this.#cells(wanted[0]) : this.#store.entities.ordered()) {
      const values = wanted.map((component) => this.#get(id, component));
      if (!values.includes(undefined)) visit(id, ...values);
    }
  }

  /**
   * The entities that have all the named components, in id order.
   * @param {...string} names
   */
  entities(...names) {
    /** @type {number[]} */
    const ids = [];
    this.each(names, (entity) => ids.push(entity));
    return ids;
  }

  /**
   * @param {number} entity
   * @returns {Place | undefined}
   */
  place(entity) {
    const { location, components } = this.#schema;
    const value = this.#get(entity, location?.component);
    if (location === undefined || value === undefined) return undefined;
    const { axes } = location;
    return {
      zone: this.#get(entity, components.find("$zone")) ?? "",
      x: Number(value[axes[0]]),
      y: Number(value[axes[1]]),
      z: axes.length > 2 ? Number(value[axes[2]]) : 0,
    };
  }

  /**
   * The entities in the place's zone that are no further from it than the radius, in id order.
   * @param {{ zone?: string, x: number, y: number, z?: number }} place
   * @param {number} radius
   */
  near({ zone = "", x, y, z = 0 }, radius) {
    const ids = [];
    for (const { id } of this.#cells(this.#schema.location?.component)) {
      const other = this.place(id);
      if (other?.zone === zone && Math.hypot(other.x - x, other.y - y, other.z - z) <= radius) ids.push(id);
    }
    return ids;
  }

  /**
   * The player's avatar, or 0 if none is in view.
   * @param {number} player
   */
  avatar(player) {
    return this.#cells(this.#schema.components.find("$avatar")).find((cell) => cell.value === player)?.id ?? 0;
  }

  /**
   * The player to whom the entity belongs, or 0. Only that player is told.
   * @param {number} entity
   * @returns {number}
   */
  holder(entity) {
    return this.#get(entity, this.#schema.components.find("$holder")) ?? 0;
  }

  /**
   * The time until the entity's timer fires, or `undefined` if it is not set.
   * @param {number} entity
   * @param {string} timer
   */
  remainingMs(entity, timer) {
    const dueTick = this.get(entity, `${timer}$due`);
    if (dueTick === undefined) return undefined;
    return Math.max(0, Number(dueTick) * this.#schema.tickMs - this.#roomTimeMs());
  }

  get #schema() {
    return this.#shown.seat.schema;
  }

  get #store() {
    return this.#shown.seat.store;
  }

  /**
   * @param {number} entity
   * @param {Component | undefined} component
   */
  #get(entity, component) {
    const cell = component && this.#store.columns[component.index].get(entity);
    return cell && this.#read(cell);
  }

  /** @param {Component | undefined} component */
  #cells(component) {
    return component ? this.#store.columns[component.index].ordered() : [];
  }

  /** @param {Cell} cell */
  #read(cell) {
    return this.#smooth && cell.track ? cell.track.shown : cell.value;
  }
}
