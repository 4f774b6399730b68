import { readDelta, turned } from "./deltas.js";
import { malformed } from "./errors.js";
import { ANGLE, BOOL, DOUBLE, ENUM, FLOAT, INT, RECORD, withinLimits } from "./types.js";
import { Compound, inRange, outOfRange } from "./values.js";

/** @import { Reader } from "./reader.js" */
/** @import { Type } from "./types.js" */
/** @import { Raw } from "./values.js" */

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** Applies the residuals of one component in a DELTAS, value by value. */
export class Residuals {
  #residuals;
  #reader;
  #next = 0;
  #motions;
  #lane = 0;

  /**
   * @param {Float64Array} residuals
   * @param {Float64Array} motions each lane's predicted motion, which is replaced by its actual one
   * @param {Reader} reader at the deltas of the leaves that have no count
   */
  constructor(residuals, motions, reader) {
    this.#motions = motions;
    this.#residuals = residuals;
    this.#reader = reader;
  }

  /**
   * @param {Type} type
   * @param {Raw} old
   * @param {number} firstLane where its motions are
   * @returns {Raw} `old` itself if nothing changed
   */
  applyNext(type, old, firstLane) {
    this.#lane = firstLane;
    return type.kind === RECORD ? this.#record(type, old) : this.#leaf(type, old);
  }

  /**
   * @param {Type} type
   * @param {Compound} old
   * @returns {Compound}
   */
  #record({ fields }, old) {
    const before = old.parts;
    const parts = new Array(fields.length);
    let same = true;
    for (let i = 0; i < fields.length; i++) {
      const { type } = fields[i];
      parts[i] = type.kind === RECORD ? this.#record(type, before[i]) : this.#leaf(type, before[i]);
      same &&= Object.is(parts[i], before[i]);
    }
    return same ? old : new Compound(parts);
  }

  /**
   * @param {Type} type
   * @param {Raw} old
   * @returns {Raw}
   */
  #leaf(type, old) {
    const residual = this.#residuals[this.#next++];
    switch (type.kind) {
      case FLOAT:
      case DOUBLE: {
        if (type.lanes === 0) break;
        const motion = this.#motions[this.#lane] + residual;
        this.#motions[this.#lane++] = motion;
        return type.step > 0 ? inRange(type, old + motion) : movedFloat(type, old, motion);
      }
      case ANGLE:
        return turned(type, old, residual);
      case INT:
      case ENUM:
        return inRange(type, old + residual);
      case BOOL:
        return inRange(type, Number(old) + residual) === 1;
    }
    if (residual === 0) return old;
    if (residual !== 1) throw malformed(`a leaf with no count has the residual ${residual}`);
    return readDelta(this.#reader, type, old);
  }
}

/**
 * @param {Type} type a float with no step
 * @param {number} old
 * @param {number} motion by how many floats it moves
 */
function movedFloat(type, old, motion) {
  float[0] = old;
  const count = ordered(floatBits[0]) + motion;
  if (count !== (count | 0)) throw malformed(`the count ${count} is that of no float`);
  floatBits[0] = ordered(count);
  if (!withinLimits(type, float[0])) throw outOfRange(float[0]);
  return float[0];
}

/**
 * Turns a float's bits into a count that rises as the float does, and back.
 * @param {number} bits
 */
function ordered(bits) {
  return bits ^ ((bits >> 31) & 0x7fffffff);
}
