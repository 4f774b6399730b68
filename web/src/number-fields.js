import { shiftNumber } from "./smoothing.js";
import { ANGLE, DOUBLE, FLOAT, INT, LONG } from "./types.js";

/** @import { Glide } from "./glides.js" */
/** @import { Component } from "./schema.js" */
/** @import { Track } from "./smoothing.js" */
/** @import { Field, Type } from "./types.js" */

const NUMBERS = [INT, LONG, FLOAT, DOUBLE, ANGLE];

/**
 * Draws some fields of one component as `Drawn.readRow` does, but a number at a time. Finding a field by its name costs
 * more than blending it, so each row keeps the numbers of the two values that it was last between.
 */
export class NumberFields {
  #paths;
  #types;
  /** @type {unknown[]} by row */
  #froms = [];
  /** @type {unknown[]} */
  #tos = [];
  #starts = new Float64Array(0);
  #ends = new Float64Array(0);

  /**
   * @param {Component} component
   * @param {string[]} names
   */
  constructor(component, names) {
    const fields = names.map((name) => fieldOf(component, name));
    this.component = component;
    this.width = fields.length;
    this.#paths = fields.map(({ path }) => path);
    this.#types = fields.map(({ type }) => type);
  }

  /** @param {number} rows */
  resize(rows) {
    this.#froms = Array(rows).fill(undefined);
    this.#tos = Array(rows).fill(undefined);
    this.#starts = new Float64Array(rows * this.width);
    this.#ends = new Float64Array(rows * this.width);
  }

  /**
   * @param {number} row
   * @param {unknown} latest
   * @param {Track | undefined} track if one is under way
   * @param {readonly Glide[] | undefined} glides the entity's
   * @param {Float32Array} numbers
   * @param {number} first where they go
   */
  draw(row, latest, track, glides, numbers, first) {
    const from = track ? track.from : latest;
    const to = track ? track.to : latest;
    if (from !== this.#froms[row] || to !== this.#tos[row]) this.#load(row, from, to);
    const fraction = track ? track.fraction : 0;
    const { width } = this;
    for (let f = 0; f < width; f++) {
      const type = this.#types[f];
      let number = this.#starts[row * width + f];
      if (type.blends && fraction > 0)
        number = shiftNumber(type, number, this.#ends[row * width + f] - number, fraction);
      for (let g = 0; glides && g < glides.length; g++) {
        const glide = glides[g];
        if (!type.blends || glide.component !== this.component) continue;
        const way = numberAt(glide.from, this.#paths[f]) - numberAt(glide.to, this.#paths[f]);
        number = shiftNumber(type, number, way, glide.left);
      }
      numbers[first + f] = number;
    }
  }

  /**
   * @param {number} row
   * @param {unknown} from
   * @param {unknown} to
   */
  #load(row, from, to) {
    const goesOn = from === this.#tos[row];
    for (let f = 0, place = row * this.width; f < this.width; f++, place++) {
      if (goesOn) this.#starts[place] = this.#ends[place];
      else this.#starts[place] = numberAt(from, this.#paths[f]);
      this.#ends[place] = numberAt(to, this.#paths[f]);
    }
    this.#froms[row] = from;
    this.#tos[row] = to;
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
 * @param {Component} component
 * @param {string} dotted
 */
function fieldOf(component, dotted) {
  const path = String(dotted).split(".");
  /** @type {Type | undefined} */
  let type = component.type;
  for (const name of path) type = type?.fields.find((/** @type {Field} */ field) => field.name === name)?.type;
  if (!type || !NUMBERS.includes(type.kind)) throw new RangeError(`${component.name} has no number named ${dotted}`);
  return { path, type };
}
