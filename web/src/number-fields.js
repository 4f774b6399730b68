import { shiftNumber } from "./smoothing.js";
import { ANGLE, DOUBLE, FLOAT, INT, LONG } from "./types.js";
import { Compound, presentNumber } from "./values.js";

/** @import { Glide } from "./glides.js" */
/** @import { Component } from "./schema.js" */
/** @import { Track } from "./smoothing.js" */
/** @import { Stored } from "./stored.js" */
/** @import { Type } from "./types.js" */

/** @typedef {{ names: string[], indexes: number[], type: Type }} Path the way to a number, in a value and in a raw one */

const NUMBERS = [INT, LONG, FLOAT, DOUBLE, ANGLE];

/**
 * Draws some fields of one component as `Drawn.readRow` does, but a number at a time. Finding a field by its name costs
 * more than blending it, so each row keeps the numbers of the two values that it was last between.
 */
export class NumberFields {
  #paths;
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
    this.component = component;
    this.width = names.length;
    this.#paths = names.map((name) => pathOf(component, name));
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
   * @param {Stored} latest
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
      const { type } = this.#paths[f];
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
   * @param {Stored} from
   * @param {Stored} to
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
 * @param {Stored} stored
 * @param {Path} path
 */
function numberAt(stored, { names, indexes, type }) {
  const last = names.length - 1;
  let record = stored;
  if (stored instanceof Compound) {
    for (let i = 0; i < last; i++) record = record.parts[indexes[i]];
    return presentNumber(type, Number(record.parts[indexes[last]]));
  }
  for (let i = 0; i < last; i++) record = record[names[i]];
  return Number(record[names[last]]);
}

/**
 * @param {Component} component
 * @param {string} dotted
 * @returns {Path}
 */
function pathOf(component, dotted) {
  const names = String(dotted).split(".");
  /** @type {Type | undefined} */
  let type = component.type;
  const indexes = names.map((name) => {
    const index = type?.fields.findIndex((field) => field.name === name) ?? -1;
    type = type?.fields[index]?.type;
    return index;
  });
  if (!type || !NUMBERS.includes(type.kind)) throw new RangeError(`${component.name} has no number named ${dotted}`);
  return { names, indexes, type };
}
