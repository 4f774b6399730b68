// Reads the two forms in which a chunk travels: whole, and as runs of cells that have changed.

import { Chunk } from "./chunk.js";
import { malformed } from "./errors.js";
import { Reader } from "./reader.js";

/** @import { ChunkPlace, Grid } from "./grid.js" */

const PATTERNS = 512;
const LOW_BYTES = 3 * PATTERNS;
const HIGH_BYTES = LOW_BYTES + 256;
const CONTEXTS = HIGH_BYTES + 256;
const MOST_WEIGHT = 64;

/**
 * @param {Grid} grid
 * @param {ChunkPlace} place
 * @param {Uint8Array} bytes
 */
export function readWhole(grid, place, bytes) {
  const reader = new Reader(bytes);
  if (reader.flag()) return new Chunk(grid, place, decodeCells(grid, new ArithmeticDecoder(reader.rest())));
  const only = reader.uint();
  if (only >= 2 ** grid.bits) throw malformed(`a cell of ${grid.name} cannot be ${only}`);
  return new Chunk(grid, place, only);
}

/**
 * @param {Grid} grid
 * @param {Chunk} before
 * @param {Uint8Array} bytes
 */
export function readRuns(grid, before, bytes) {
  const reader = new Reader(bytes);
  return Chunk.edited(before, (cells) => {
    for (let value = 0, end = 0; reader.bit(); ) {
      const start = end + reader.gamma();
      end = start + reader.gamma() + 1;
      if (reader.bit()) value = grid.bits === 8 ? reader.byte() : 256 * reader.byte() + reader.byte();
      if (end > cells.length) throw malformed("a run goes past the end of its chunk");
      cells.fill(value, start, end);
    }
  });
}

/**
 * Each cell is guessed from its neighbours before it along the three axes.
 * @param {Grid} grid
 * @param {ArithmeticDecoder} code
 */
function decodeCells(grid, code) {
  const cells = grid.newCells();
  const row = grid.sizeX;
  const slice = row * grid.sizeY;
  // Those that also go back along x are what the last cell had.
  for (let i = 0, x = 0, xy = 0, xz = 0; i < cells.length; i++) {
    const y = i < row ? 0 : cells[i - row];
    const z = i < slice ? 0 : cells[i - slice];
    const yz = i < row + slice ? 0 : cells[i - row - slice];
    const pattern =
      (x === y ? 1 : 0) |
      (x === z ? 2 : 0) |
      (y === z ? 4 : 0) |
      (xy === x ? 8 : 0) |
      (xy === y ? 16 : 0) |
      (xz === x ? 32 : 0) |
      (xz === z ? 64 : 0) |
      (yz === y ? 128 : 0) |
      (yz === z ? 256 : 0);
    if (code.bit(pattern)) cells[i] = x;
    else if (y !== x && code.bit(PATTERNS + pattern)) cells[i] = y;
    else if (z !== x && z !== y && code.bit(2 * PATTERNS + pattern)) cells[i] = z;
    else cells[i] = (grid.bits === 8 ? 0 : 256 * code.byte(HIGH_BYTES)) + code.byte(LOW_BYTES);
    x = cells[i];
    xy = y;
    xz = z;
  }
  return cells;
}

/** Any bytes decode to something, in a time that only the chunk's size sets. */
class ArithmeticDecoder {
  #chances = new Uint16Array(CONTEXTS).fill(0x8000);
  #weights = new Uint8Array(CONTEXTS).fill(2);
  /** Low, high and the value. In a typed array they wrap at 32 bits, and are never boxed. */
  #registers = Uint32Array.of(0, 0xffffffff, 0);
  #bytes;
  #read = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    for (let i = 0; i < 4; i++) this.#shiftIn();
  }

  /** @param {number} context */
  bit(context) {
    const registers = this.#registers;
    const chance = this.#chances[context];
    const weight = this.#weights[context];
    const middle = registers[0] + Math.floor(((registers[1] - registers[0]) * chance) / 65536);
    const bit = registers[2] <= middle;
    if (bit) registers[1] = middle;
    else registers[0] = middle + 1;
    this.#chances[context] = chance + ((((bit ? 0xffff : 0) - chance) / weight) | 0);
    if (weight < MOST_WEIGHT) this.#weights[context] = weight + 1;
    while ((registers[0] ^ registers[1]) >>> 24 === 0) {
      registers[0] <<= 8;
      registers[1] = (registers[1] << 8) | 0xff;
      this.#shiftIn();
    }
    return bit;
  }

  /** @param {number} firstContext */
  byte(firstContext) {
    let node = 1;
    while (node < 256) node = 2 * node + (this.bit(firstContext + node) ? 1 : 0);
    return node - 256;
  }

  #shiftIn() {
    this.#registers[2] = (this.#registers[2] << 8) | (this.#bytes[this.#read++] ?? 0);
  }
}
