import { malformed } from "./errors.js";
import { readName } from "./types.js";

/** @import { Reader } from "./reader.js" */
/** @import { Component } from "./schema.js" */

/** @typedef {readonly [number, number, number]} ChunkPlace a chunk's number along each axis */

const MOST_GRIDS = 7;
const MOST_CELLS = 2 ** 18;
const REACH = 2 ** 19;
const scratch = new DataView(new ArrayBuffer(8));

/** The layout of one grid. Its chunks lie in a state's column, so they are rolled back and layered like any value. */
export class Grid {
  /**
   * @param {Reader} reader at the grid's part of SCHEMA
   * @param {number} index
   * @param {number} columnIndex
   */
  constructor(reader, index, columnIndex) {
    if (index >= MOST_GRIDS) throw malformed(`there are more than ${MOST_GRIDS} grids`);
    this.index = index;
    this.name = readName(reader);
    this.bits = reader.uint();
    this.sizeX = reader.uint();
    this.sizeY = reader.uint();
    const depth = reader.uint();
    this.flat = depth === 0;
    this.sizeZ = Math.max(1, depth);
    this.volume = this.sizeX * this.sizeY * this.sizeZ;
    const edges = [this.sizeX, this.sizeY, this.sizeZ];
    if (this.bits !== 8 && this.bits !== 16) throw malformed(`a cell has 8 or 16 bits, not ${this.bits}`);
    if (this.volume > MOST_CELLS || !edges.every((edge) => edge > 0 && edge <= 1024 && (edge & (edge - 1)) === 0)) {
      throw malformed(`a chunk cannot have ${edges.join(" x ")} cells`);
    }
    this.column = /** @type {Component} */ ({ index: columnIndex, name: columnName(this.name), smoothed: false });
  }

  /**
   * The id of the chunk with this cell, or 0 if the grid does not reach there.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  idAt(x, y, z) {
    requireWhole(x, y, z);
    return this.#id(Math.floor(x / this.sizeX), Math.floor(y / this.sizeY), Math.floor(z / this.sizeZ));
  }

  /** @param {ChunkPlace} place */
  idOf([x, y, z]) {
    return this.#id(x, y, z);
  }

  /**
   * A cell's place in its chunk.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  indexAt(x, y, z) {
    const { sizeX, sizeY, sizeZ } = this;
    return (x & (sizeX - 1)) + sizeX * ((y & (sizeY - 1)) + sizeY * (z & (sizeZ - 1)));
  }

  /**
   * @param {Reader} reader
   * @returns {ChunkPlace}
   */
  readPlace(reader) {
    const place = /** @type {const} */ ([reader.sint(), reader.sint(), reader.sint()]);
    if (this.idOf(place) === 0) throw malformed(`the grid ${this.name} has no chunk at ${place.join(", ")}`);
    return place;
  }

  /**
   * The square of the distance between two chunks, in cells.
   * @param {ChunkPlace} a
   * @param {ChunkPlace} b
   */
  apart(a, b) {
    return ((a[0] - b[0]) * this.sizeX) ** 2 + ((a[1] - b[1]) * this.sizeY) ** 2 + ((a[2] - b[2]) * this.sizeZ) ** 2;
  }

  newCells() {
    return this.bits === 8 ? new Uint8Array(this.volume) : new Uint16Array(this.volume);
  }

  /**
   * A place has 60 bits, which is too many for an integer. So they are the low bits of a finite double, which is
   * negative and thus never an entity.
   * @param {number} x
   * @param {number} y
   * @param {number} z
   */
  #id(x, y, z) {
    if (Math.min(x, y, z) < -REACH || Math.max(x, y, z) >= REACH || (this.flat && z !== 0)) return 0;
    scratch.setUint32(0, 0xc0000000 | ((z + REACH) << 8) | ((y + REACH) >>> 12));
    scratch.setUint32(4, ((y + REACH) << 20) | (x + REACH));
    return scratch.getFloat64(0);
  }
}

/** @param {string} grid */
export function columnName(grid) {
  return `$chunks of ${grid}`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} z
 */
export function requireWhole(x, y, z) {
  if (Number.isInteger(x) && Number.isInteger(y) && Number.isInteger(z)) return;
  throw new RangeError(`a cell's coordinates are whole numbers, not ${x}, ${y}, ${z}; use Math.floor`);
}

/**
 * @param {Reader} reader at the end of SCHEMA
 * @param {number} firstColumn
 */
export function readGrids(reader, firstColumn) {
  /** @type {Grid[]} */
  const grids = [];
  while (reader.remaining > 0) grids.push(new Grid(reader, grids.length, firstColumn + grids.length));
  return grids;
}
