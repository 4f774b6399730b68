import { shiftNumber } from "./smoothing.js";
import { ANGLE, DOUBLE, FLOAT, INT, LONG } from "./types.js";

/** @import { Drawn } from "./drawn.js" */
/** @import { Component, Schema } from "./schema.js" */
/** @import { Row } from "./state.js" */
/** @import { Type } from "./types.js" */

/** @typedef {{ name: string, fields: string[] }} Wanted a component and some of its fields, as the game names them */
/** @typedef {{ path: string[], type: Type }} Field */
/** @typedef {{ component: Component, fields: Field[] }} Part the same, as one schema has them */

const NUMBERS = [INT, LONG, FLOAT, DOUBLE, ANGLE];

/**
 * Numbers from `client.world`, smoothed and predicted as they are there, for a render loop that must make no garbage.
 * Make one once, and `read` it in each frame.
 */
export class Readout {
  #ids = new Float64Array(0);
  #numbers = new Float32Array(0);
  #drawn;
  #wanted;
  #width;
  #schema;
  #parts;

  /**
   * @param {() => Drawn} drawn another after each rejoin
   * @param {Wanted[]} wanted
   */
  constructor(drawn, wanted) {
    this.#drawn = drawn;
    this.#wanted = wanted;
    this.#width = wanted.reduce((sum, { fields }) => sum + fields.length, 0);
    this.#schema = drawn().schema;
    this.#parts = partsIn(this.#schema, wanted);
  }

  /** Each row's entity. Ask again after each `read`, which may have replaced the array with a longer one. */
  get ids() {
    return this.#ids;
  }

  /** The rows one after another, each with its fields in the order named. Ask again after each `read`. */
  get numbers() {
    return this.#numbers;
  }

  /**
   * A new readout, of only those entities that have this component too. Its fields, if any are named, follow in each row.
   * @param {string} name
   * @param {...string} fields
   * @returns {Readout}
   */
  and(name, ...fields) {
    return new Readout(this.#drawn, [...this.#wanted, { name, fields }]);
  }

  /**
   * Fills the arrays with a row for each entity, in id order. It allocates only to grow them.
   * @returns {number} the count of rows
   */
  read() {
    const drawn = this.#drawn();
    if (drawn.schema !== this.#schema) {
      this.#parts = partsIn(drawn.schema, this.#wanted);
      this.#schema = drawn.schema;
    }
    if (this.#parts.length === 0) return 0;
    const rows = drawn.rows(this.#parts[0].component);
    if (rows.length > this.#ids.length) {
      this.#ids = new Float64Array(Math.max(rows.length, 2 * this.#ids.length));
      this.#numbers = new Float32Array(this.#ids.length * this.#width);
    }
    let count = 0;
    for (let i = 0; i < rows.length; i++) {
      if (this.#fill(drawn, rows[i], count * this.#width)) this.#ids[count++] = rows[i].id;
    }
    return count;
  }

  /**
   * As `Drawn.readRow`, but a number at a time.
   * @param {Drawn} drawn
   * @param {Row} first the entity's cell of the first component
   * @param {number} next where its row starts
   * @returns {boolean} false if it lacks a component
   */
  #fill(drawn, first, next) {
    const parts = this.#parts;
    const glides = drawn.glides?.of(first.id);
    for (let p = 0; p < parts.length; p++) {
      const { component, fields } = parts[p];
      const cell = p === 0 ? first : drawn.state.column(component).get(first.id);
      if (cell === undefined) return false;
      const track = component.smoothed ? drawn.trackOf(cell, component) : undefined;
      for (let f = 0; f < fields.length; f++) {
        const { path, type } = fields[f];
        let number = numberAt(track ? track.from : cell.value, path);
        if (type.blends && track && track.fraction > 0) {
          number = shiftNumber(type, number, numberAt(track.to, path) - number, track.fraction);
        }
        for (let g = 0; type.blends && glides && g < glides.length; g++) {
          const glide = glides[g];
          if (glide.component !== component) continue;
          number = shiftNumber(type, number, numberAt(glide.from, path) - numberAt(glide.to, path), glide.left);
        }
        this.#numbers[next++] = number;
      }
    }
    return true;
  }
}

/**
 * @param {any} value
 * @param {string[]} path
 */
function numberAt(value, path) {
  let part = value[path[0]];
  for (let i = 1; i < path.length; i++) part = part[path[i]];
  return Number(part);
}

/**
 * @param {Schema} schema
 * @param {Wanted[]} wanted
 * @returns {Part[]} none if the server lacks one of the components
 */
function partsIn(schema, wanted) {
  const parts = [];
  for (const { name, fields } of wanted) {
    const component = schema.components.expect(name);
    if (!component) return [];
    parts.push({ component, fields: fields.map((field) => fieldOf(component, field)) });
  }
  return parts;
}

/**
 * @param {Component} component
 * @param {string} dotted
 * @returns {Field}
 */
function fieldOf(component, dotted) {
  const path = [];
  /** @type {Type | undefined} */
  let type = component.type;
  for (const name of String(dotted).split(".")) {
    /** @type {import("./types.js").Field | undefined} */
    const field = type?.fields.find((each) => each.name === name);
    type = field?.type;
    path.push(field?.name ?? name);
  }
  if (!type || !NUMBERS.includes(type.kind)) throw new RangeError(`${component.name} has no number named ${dotted}`);
  return { path, type };
}
