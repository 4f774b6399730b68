import { Change } from "./change.js";
import { Chunk, placeOf } from "./chunk.js";
import { readRuns, readWhole } from "./chunk-codec.js";
import { Disconnected, malformed, tooLarge } from "./errors.js";
import { MESSAGE_BYTES, Section } from "./sections.js";

/** @import { Update } from "./decoder.js" */
/** @import { ChunkPlace, Grid } from "./grid.js" */
/** @import { Reader } from "./reader.js" */
/** @import { Catalog } from "./schema.js" */
/** @import { Writer } from "./writer.js" */

/**
 * @typedef {object} Holding
 * @property {Grid} grid
 * @property {Map<number, Chunk>} chunks
 * @property {ChunkPlace} centre
 * @property {Map<number, { before: Chunk | undefined, sections: number }>} touched by the update that is being read
 */

const NEW = 0;
const DELTA = 2;
const MOST_AT_ONCE = 64;
// A section of a few bytes costs a pass over every cell of its chunk.
const MOST_SECTIONS_OF_A_CHUNK = 8;
const MOST_UNSENT = 2 ** 20;
const NUMBERS_FOR_A_DROP = 4;

/** The chunks that the server knows this client to have. Past its bound it drops the farthest, and says so. */
export class HeldChunks {
  #grids;
  #kept;
  /** @type {Holding[]} */
  #holdings;
  /** @type {Grid[]} those that the server has yet to be asked for */
  #unasked;
  /** @type {number[]} a grid's index and a place for each that it has yet to be told of, as sections would take far more */
  #dropped = [];

  /**
   * @param {Catalog<Grid>} grids
   * @param {number} kept of each grid
   */
  constructor(grids, kept) {
    this.#grids = grids;
    this.#kept = kept;
    this.#holdings = grids.all.map((grid) => ({ grid, chunks: new Map(), centre: [0, 0, 0], touched: new Map() }));
    this.#unasked = kept > 0 ? [...grids.all] : [];
  }

  get anyUnsent() {
    return this.#unasked.length > 0 || this.#dropped.length > 0;
  }

  /** @param {Reader} reader */
  readCentre(reader) {
    const holding = this.#holding(reader.uint());
    holding.centre = holding.grid.readPlace(reader);
  }

  /** @param {Reader} reader */
  readChunk(reader) {
    const code = reader.uint();
    const { grid, chunks, touched } = this.#holding(Math.floor(code / 4));
    const operation = code % 4;
    if (operation > DELTA) throw malformed(`there is no operation ${operation} on a chunk`);
    const place = grid.readPlace(reader);
    const bytes = reader.blob();
    const id = grid.idOf(place);
    const before = chunks.get(id);
    // The server had yet to hear that it was dropped.
    if (!before && operation !== NEW) return;
    const most = 2 * this.#kept + MOST_AT_ONCE;
    if (!before && chunks.size >= most) throw tooLarge(`more than ${most} chunks of ${grid.name} have come`);
    const touch = touched.get(id) ?? { before, sections: 0 };
    if (++touch.sections > MOST_SECTIONS_OF_A_CHUNK) throw tooLarge("one update changes a chunk too many times");
    touched.set(id, touch);
    chunks.set(id, before && operation === DELTA ? readRuns(grid, before, bytes) : readWhole(grid, place, bytes));
  }

  /** @param {Update} update which has been read to its end, and gains one change for each chunk that is different */
  endUpdate({ changes, tick }) {
    for (const holding of this.#holdings) {
      const { grid, chunks, touched } = holding;
      if (chunks.size > this.#kept) this.#dropTheFarthest(holding);
      for (const [id, { before }] of touched) {
        const chunk = chunks.get(id);
        const same = before && chunk ? Chunk.same(before, chunk) : before === chunk;
        if (!same) changes.push(new Change(id, grid.column, before, chunk, tick));
      }
      touched.clear();
    }
  }

  /** @param {Writer} batch most of which is left to the rest */
  writeTo(batch) {
    if (!this.anyUnsent || batch.length >= MESSAGE_BYTES / 4) return;
    for (const { index } of this.#unasked.splice(0)) batch.byte(Section.KEEP).uint(index).uint(this.#kept);
    let done = 0;
    while (done < this.#dropped.length && batch.length < MESSAGE_BYTES / 4) {
      const [index, x, y, z] = this.#dropped.slice(done, done + NUMBERS_FOR_A_DROP);
      batch.byte(Section.DROPPED).uint(index).sint(x).sint(y).sint(z);
      done += NUMBERS_FOR_A_DROP;
    }
    this.#dropped.splice(0, done);
  }

  /** @param {Holding} holding */
  #dropTheFarthest({ grid, chunks, centre, touched }) {
    const nearestFirst = Array.from(chunks, ([id, chunk]) => ({
      id,
      chunk,
      apart: grid.apart(placeOf(chunk), centre),
    }));
    nearestFirst.sort((a, b) => a.apart - b.apart);
    for (const { id, chunk } of nearestFirst.slice(this.#kept)) {
      chunks.delete(id);
      if (!touched.has(id)) touched.set(id, { before: chunk, sections: 0 });
      this.#dropped.push(grid.index, ...placeOf(chunk));
    }
    if (this.#dropped.length > NUMBERS_FOR_A_DROP * MOST_UNSENT) {
      throw new Disconnected("too-fast", "the server sends chunks faster than they may be dropped");
    }
  }

  /** @param {number} index from the wire */
  #holding(index) {
    if (this.#kept === 0) throw malformed("chunks have come of a grid that was not asked for");
    return this.#holdings[this.#grids.at(index).index];
  }
}
