import { malformed, tooLarge } from "./errors.js";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const scratch = new DataView(new ArrayBuffer(8));

/**
 * Reads the protocol's primitives, from any bit. Bad bytes throw a "malformed" `Disconnected`.
 * Numbers are built by arithmetic, because the bit operators would cut them to 32 bits.
 */
export class Reader {
  #bytes;
  #index = 0;
  #bit = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** The whole bytes not yet read. */
  get remaining() {
    return this.#bytes.length - this.#index - (this.#bit > 0 ? 1 : 0);
  }

  /** The next byte, or -1 at the end. Only for use at a byte boundary. */
  peek() {
    return this.#index < this.#bytes.length ? this.#bytes[this.#index] : -1;
  }

  bit() {
    if (this.#index >= this.#bytes.length) throw truncated();
    const bit = (this.#bytes[this.#index] >> (7 - this.#bit)) & 1;
    this.#skip(1);
    return bit;
  }

  byte() {
    if (this.remaining < 1) throw truncated();
    const first = this.#bytes[this.#index++];
    if (this.#bit === 0) return first;
    return ((first << this.#bit) | (this.#bytes[this.#index] >> (8 - this.#bit))) & 0xff;
  }

  /** A byte that must be 0 or 1. */
  flag() {
    const byte = this.byte();
    if (byte > 1) throw malformed(`expected 0 or 1, but read ${byte}`);
    return byte === 1;
  }

  uint() {
    return safe(this.#groups(10));
  }

  sint() {
    // The sign comes off first, since the zigzag form of a safe integer need not be safe.
    const first = this.byte();
    const half = ((first & 0x7f) >> 1) + (first < 0x80 ? 0 : this.#groups(9) * 64);
    return safe(first & 1 ? -half - 1 : half);
  }

  /** A `sint` of the full 64 bits. */
  bigSint() {
    let zigzag = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.byte();
      zigzag |= BigInt(byte & 0x7f) << shift;
      if (zigzag >> 64n) break;
      if (byte < 0x80) return (zigzag >> 1n) ^ -(zigzag & 1n);
    }
    throw malformed("a number has more than 64 bits");
  }

  f32() {
    for (let i = 0; i < 4; i++) scratch.setUint8(i, this.byte());
    return scratch.getFloat32(0);
  }

  f64() {
    for (let i = 0; i < 8; i++) scratch.setUint8(i, this.byte());
    return scratch.getFloat64(0);
  }

  /** A count of things that each take a byte or more, so that a false one fails before anything is allocated. */
  count() {
    const count = this.uint();
    if (count > this.remaining) throw malformed(`a count of ${count} is more than the bytes that remain`);
    return count;
  }

  /** May share memory with the message, so copy it to keep it. */
  blob() {
    return this.#take(this.count());
  }

  /** All the bytes that remain. */
  rest() {
    return this.#take(this.remaining);
  }

  /** The bytes that remain, which stay unread. Only for use at a byte boundary. */
  ahead() {
    return this.#bytes.subarray(this.#index);
  }

  /** @param {number} count */
  skipBytes(count) {
    if (count > this.remaining) throw truncated();
    this.#index += count;
  }

  /** @param {number} [most] code points */
  text(most = Number.POSITIVE_INFINITY) {
    const text = decode(this.blob());
    if (text.length > most && countCodePoints(text) > most) throw tooLarge(`a text has over ${most} code points`);
    return text;
  }

  /**
   * @template T
   * @param {(index: number) => T} readItem
   * @param {number} [most]
   */
  list(readItem, most = Number.POSITIVE_INFINITY) {
    const count = this.count();
    if (count > most) throw tooLarge(`a count of ${count} passes its limit of ${most}`);
    const items = [];
    for (let i = 0; i < count; i++) items.push(readItem(i));
    return items;
  }

  gamma() {
    const bytes = this.#bytes;
    const i = this.#index;
    if (i + 4 <= bytes.length) {
      // Nearly every code fits in the 25 bits that four bytes are sure to hold.
      const window = ((bytes[i] << 24) | (bytes[i + 1] << 16) | (bytes[i + 2] << 8) | bytes[i + 3]) << this.#bit;
      const length = 2 * Math.clz32(window) + 1;
      if (length <= 25) {
        this.#skip(length);
        return (window >>> (32 - length)) - 1;
      }
    }
    let zeros = 0;
    while (this.bit() === 0) {
      if (++zeros > 52) throw malformed("a gamma code has more than 52 zeros");
    }
    let value = 1;
    for (; zeros > 0; zeros--) value = value * 2 + this.bit();
    return value - 1;
  }

  sgamma() {
    const zigzag = this.gamma();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  pad() {
    while (this.#bit > 0) {
      if (this.bit() === 1) throw malformed("padding is not zero");
    }
  }

  /** Checks that nothing but padding is left. */
  end() {
    this.pad();
    if (this.remaining > 0) throw malformed("bytes follow a section that must stand alone");
  }

  /** @param {number} bits */
  #skip(bits) {
    const total = this.#bit + bits;
    this.#index += total >> 3;
    this.#bit = total & 7;
  }

  /** @param {number} length */
  #take(length) {
    if (this.#bit === 0) {
      this.#index += length;
      return this.#bytes.subarray(this.#index - length, this.#index);
    }
    const bytes = new Uint8Array(length);
    for (let i = 0; i < length; i++) bytes[i] = this.byte();
    return bytes;
  }

  /** @param {number} most the most groups of 7 bits to read */
  #groups(most) {
    let value = 0;
    for (let i = 0, scale = 1; i < most; i++, scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw malformed("a number has more than 64 bits");
  }
}

/** @param {string} text */
export function countCodePoints(text) {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

/** @param {Uint8Array} bytes */
function decode(bytes) {
  try {
    return utf8.decode(bytes);
  } catch {
    throw malformed("a text is not well-formed UTF-8");
  }
}

function truncated() {
  return malformed("the message ends too soon");
}

/** @param {number} value */
function safe(value) {
  if (!Number.isSafeInteger(value)) throw malformed("a number is beyond 2^53");
  return value;
}
