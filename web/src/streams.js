import { malformed } from "./errors.js";
import { freshOdds, RangeDecoder, TABLE } from "./range-decoder.js";
import { Series } from "./series.js";

/** @import { Reader } from "./reader.js" */
/** @import { Catalog, Component } from "./schema.js" */
/** @import { Table } from "./table.js" */
/** @import { Viewed } from "./viewed.js" */

const CHANCE_OF_PRIVATE = 1024;
const CHANCE_OF_AFRESH = 64;

/** @returns {{ odds: Uint16Array, series: Map<Component, Series> }} */
const freshStream = () => ({ odds: freshOdds(TABLE), series: new Map() });

/** A connection's two streams of DELTAS: the open one, and the private one. */
export class Streams {
  #components;
  #view;
  #answers = new RangeDecoder();
  #streams = [freshStream(), freshStream()];
  /** How many streams have had their turn in this update. */
  #passed = 0;

  /**
   * @param {Catalog<Component>} components
   * @param {Table<Viewed>} view
   */
  constructor(components, view) {
    this.#components = components;
    this.#view = view;
  }

  beginUpdate() {
    this.#passed = 0;
  }

  /**
   * Reads the answers of a DELTAS, and leaves the reader at the deltas that follow them.
   * @param {Reader} reader
   * @returns {Series[]} one for each component that it changes, in order
   */
  read(reader) {
    const answers = this.#answers;
    answers.start(reader);
    const which = answers.answer(CHANCE_OF_PRIVATE) ? 1 : 0;
    if (which < this.#passed) throw malformed("an update's DELTAS repeat a stream, or are out of order");
    this.#passed = which + 1;
    if (answers.answer(CHANCE_OF_AFRESH)) this.#streams[which] = freshStream();
    const stream = this.#streams[which];
    const changed = [];
    let index = -1;
    for (let rise = answers.number(stream.odds, 0); rise > 0; rise = answers.number(stream.odds, 0)) {
      index += rise;
      const component = this.#components.at(index);
      const series = stream.series.get(component) ?? new Series(component);
      stream.series.set(component, series);
      series.read(answers, this.#view);
      changed.push(series);
    }
    answers.finish(reader);
    return changed;
  }
}
