import { NumberFields } from "./number-fields.js";

/** @import { Drawn } from "./drawn.js" */
/** @import { ComponentName, ComponentValue, NumberIn } from "./game.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Row } from "./state.js" */

/** @typedef {{ name: string, fields: string[] }} Wanted a component and some of its fields, as the game names them */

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
   * @template {ComponentName} N
   * @param {N} name
   * @param {...NumberIn<ComponentValue<N>>} fields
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
      this.#resize(0);
    }
    if (this.#parts.length === 0) return 0;
    const rows = drawn.rows(this.#parts[0].component);
    if (rows.length > this.#ids.length) this.#resize(Math.max(rows.length, 2 * this.#ids.length));
    let count = 0;
    for (let i = 0; i < rows.length; i++) {
      if (this.#fill(drawn, rows[i], count)) this.#ids[count++] = rows[i].id;
    }
    return count;
  }

  /** @param {number} rows */
  #resize(rows) {
    this.#ids = new Float64Array(rows);
    this.#numbers = new Float32Array(rows * this.#width);
    for (const part of this.#parts) part.resize(rows);
  }

  /**
   * @param {Drawn} drawn
   * @param {Row} first the entity's cell of the first component
   * @param {number} row
   * @returns {boolean} false if it lacks a component
   */
  #fill(drawn, first, row) {
    const parts = this.#parts;
    const glides = drawn.glides?.of(first.id);
    for (let p = 0, next = row * this.#width; p < parts.length; next += parts[p++].width) {
      const { component } = parts[p];
      const cell = p === 0 ? first : drawn.state.column(component).get(first.id);
      if (cell === undefined) return false;
      const track = component.smoothed ? drawn.trackOf(cell, component) : undefined;
      parts[p].draw(row, cell.stored, track, glides, this.#numbers, next);
    }
    return true;
  }
}

/**
 * @param {Schema} schema
 * @param {Wanted[]} wanted
 * @returns {NumberFields[]} none if the server lacks one of the components
 */
function partsIn(schema, wanted) {
  const parts = [];
  for (const { name, fields } of wanted) {
    const component = schema.components.expect(name);
    if (!component) return [];
    parts.push(new NumberFields(component, fields));
  }
  return parts;
}
