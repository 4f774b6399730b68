import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readDelta } from "../src/deltas.js";
import { encode } from "../src/encoding.js";
import { Reader } from "../src/reader.js";
import { readType } from "../src/types.js";
import { present, readRaw } from "../src/values.js";
import { blob, byte, bytesOf, f32, f64, gamma, hunk, list, raw, sgamma, sint, T, text, uint } from "./support/wire.js";

const reader = (bits) => new Reader(bytesOf(bits));
const typeOf = (bits) => readType(reader(bits));
const read = (type, bits) => present(typeOf(type), readRaw(reader(bits), typeOf(type)));
const written = (type, value, warn = () => {}) => raw(encode(typeOf(type), value, "Thing", warn));
const malformed = expect.objectContaining({ reason: "malformed" });

function patched(typeBits, value, delta) {
  const type = typeOf(typeBits);
  const old = readRaw(reader(value), type);
  return [present(type, old), present(type, readDelta(reader(delta), type, old))];
}

// A type, with an arbitrary for the values that it holds exactly.
const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof({ maxDepth: 3 }, tie("leaf"), tie("sequence"), tie("map"), tie("record")),
  leaf: fc.constantFrom(
    [T.bool, fc.boolean()],
    [T.int(), fc.integer()],
    [T.long(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
    [T.long(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), fc.maxSafeInteger()],
    [T.float(), fc.float({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)],
    [T.double(), fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)],
    [T.double(0.01), fc.integer().map((count) => count / 100)],
    [T.angle(), fc.nat(359)],
    [T.enum("A", "B", "C"), fc.constantFrom("A", "B", "C")],
    [T.string(), fc.string({ unit: "binary" })],
    [T.bytes(), fc.uint8Array()],
    [T.entity, fc.maxSafeNat()],
    [T.optional(T.player), fc.option(fc.maxSafeNat())],
    [T.set(T.string()), fc.array(fc.string()).map((items) => new Set(items))],
  ),
  sequence: tie("shape").map(([type, values]) => [T.list(type), fc.array(values, { maxLength: 4 })]),
  map: tie("shape").map(([type, values]) => [
    T.map(T.int(), type),
    fc.array(fc.tuple(fc.integer(), values), { maxLength: 4 }).map((entries) => new Map(entries)),
  ]),
  record: fc
    .tuple(tie("shape"), tie("shape"))
    .map(([a, b]) => [T.record({ a: a[0], b: b[0] }), fc.record({ a: a[1], b: b[1] })]),
}));

test("any value survives the codec, from any bit", async () => {
  const typed = shape.chain(([type, values]) => fc.tuple(fc.constant(type), values));
  const survives = fc.property(typed, fc.nat(7), ([type, value], offset) => {
    const bits = reader("0".repeat(offset) + written(type, value));
    for (let i = 0; i < offset; i++) bits.bit();
    expect(present(typeOf(type), readRaw(bits, typeOf(type)))).toEqual(value);
    bits.end();
  });
  await fc.assert(survives, { seed: 1, numRuns: 500 });
});

test("integers are exact up to 2^53", async () => {
  const exact = fc.property(fc.maxSafeInteger(), fc.nat(52), (wide, shift) => {
    const value = Math.trunc(wide / 2 ** shift) + 0;
    const half = Math.trunc(value / 4) + 0;
    const bits = reader(`1${sint(value)}${uint(Math.abs(value))}${sgamma(half)}${gamma(Math.abs(half))}`);
    const all = [bits.bit(), bits.sint(), bits.uint(), bits.sgamma(), bits.gamma()];
    expect(all).toEqual([1, value, Math.abs(value), half, Math.abs(half)]);
  });
  await fc.assert(exact, { seed: 2, numRuns: 1000 });
});

test("values are written as the protocol says", () => {
  expect(written(T.int(), -65)).toBe(raw([0x81, 0x01]));
  expect(written(T.float(), 1.5)).toBe(raw([0x3f, 0xc0, 0, 0]));
  expect(written(T.float(0.01), -0.016)).toBe(sint(-2));
  expect(written(T.angle(4), -90)).toBe(uint(3));
  expect(written(T.long(), 5)).toBe(written(T.long(0, 9), 5n));
  expect(written(T.set(T.float(1)), [1, 1.2, 2])).toBe(list([sint(1), sint(2)]));
  expect(written(T.map(T.int(), T.bool), { 3: true })).toBe(list([sint(3) + byte(1)]));
});

test("stepped numbers read as the decimals they were, within their limits", () => {
  expect(read(T.float(0.01), sint(35))).toBe(0.35);
  expect(read(T.double(2.5), sint(3))).toBe(7.5);
  expect(read(T.double(1, 0, 2.6), sint(3))).toBe(2.6);
  expect(read(T.float(0, 0, 0.1), f32(0.1))).toBe(Math.fround(0.1));
});

test("a leading byte order mark is part of a text", () => {
  expect(read(T.string(), text("\ufeffa"))).toBe("\ufeffa");
});

test("a field named __proto__ is an ordinary field", () => {
  const type = T.record({ ["__proto__"]: T.record({ polluted: T.bool }), constructor: T.int() });
  const value = read(type, byte(1) + sint(4));
  expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  expect(Object.keys(value)).toEqual(["__proto__", "constructor"]);
  expect(Object.isFrozen(value)).toBe(true);
  expect(written(type, value)).toBe(byte(1) + sint(4));
  expect(written(type, {})).toBe(byte(0) + sint(0));
});

test("an iterable vector is a record, but a Map is not", () => {
  const type = T.record({ x: T.int(), y: T.int() });
  const vector = { x: 1, y: 2, [Symbol.iterator]: () => [1, 2].values() };
  expect(written(type, vector)).toBe(sint(1) + sint(2));
  expect(() => written(type, new Map([["x", 1]]))).toThrow("Thing must be an object with named fields, not a Map");
});

test("missing fields take their defaults", () => {
  const type = T.record({ a: T.int(3, 9), b: T.float(0.5, -9, -2), c: T.long(), d: T.optional(T.bool), e: T.bytes() });
  expect(read(type, written(type, {}))).toEqual({ a: 3, b: -2, c: 0n, d: null, e: new Uint8Array() });
});

test("an unknown field is dropped with a warning, unless another is missing", () => {
  const type = T.record({ x: T.int(), y: T.int() });
  const warn = vi.fn();
  expect(written(type, { x: 1, y: 2, z: 3 }, warn)).toBe(sint(1) + sint(2));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('"z"'));
  expect(() => written(type, { x: 1, why: 2 })).toThrow(/Thing.*"why".*"y"/);
});

test.each([
  ["an int out of range", T.int(-1, 1), 2],
  ["a fraction for an int", T.int(), 0.5],
  ["NaN", T.float(0.01), Number.NaN],
  ["a double too large for a float", T.float(), 1e300],
  ["too many steps", T.double(0.01), 1e20],
  ["a lone surrogate", T.string(), "\ud800"],
  ["a long string", T.string(2), "abc"],
  ["a long list", T.list(T.bool, 1), [true, true]],
  ["a string for a list", T.list(T.string()), "abc"],
  ["null for a record", T.record({ a: T.bool }), null],
  ["keys that collide", T.map(T.float(1), T.bool), { 1: true, 1.2: true }],
])("sending %s fails, naming the field", (_, type, value) => {
  expect(() => written(T.record({ field: type }), { field: value })).toThrow(/^Thing\.field/);
});

test.each([
  ["a bool of 2", T.bool, byte(2)],
  ["an int out of range", T.int(0, 3), sint(4)],
  ["a long of 65 bits", T.long(), uint(2n ** 64n)],
  ["an id of 2^53", T.entity, uint(2n ** 53n)],
  ["NaN", T.double(), f64(Number.NaN)],
  ["infinity", T.float(), f32(Infinity)],
  ["broken UTF-8", T.string(), blob([0xff])],
  ["a count beyond the message", T.list(T.bool), uint(999_999)],
  ["an inner record with no fields", T.list(T.record({})), uint(0)],
])("reading %s is malformed", (_, type, bits) => {
  expect(() => read(type, bits)).toThrow(malformed);
});

test.each([
  ["bool", T.bool, byte(1), "1", false],
  ["int", T.int(), sint(-(2 ** 31)), sgamma(2 ** 32 - 1), 2 ** 31 - 1],
  ["long", T.long(), sint(1), `1${sint(2n ** 62n)}`, 2n ** 62n],
  ["exact float", T.float(), f32(1), `1${f32(2.5)}`, 2.5],
  ["stepped float", T.float(0.5), sint(1), sgamma(-4), -1.5],
  ["angle", T.angle(), uint(10), sgamma(-20), 350],
  ["enum", T.enum("A", "B", "C"), uint(2), sgamma(-2), "A"],
  ["string", T.string(), text("a"), "0", "a"],
  ["bytes", T.bytes(), blob([1, 2, 3, 4]), `1${uint(1)}${uint(2)}${blob([8, 9])}`, Uint8Array.of(1, 8, 9, 3, 4)],
  ["optional", T.optional(T.int()), list([sint(1)]), gamma(1) + hunk(0, 0, 1, 0), null],
  [
    "list",
    T.list(T.int()),
    list([1, 2, 3, 4, 5].map(sint)),
    gamma(2) + hunk(1, 1, 1, 0) + sgamma(10) + hunk(1, 0, 0, 1) + sint(7),
    [1, 12, 4, 7, 5],
  ],
  [
    "map",
    T.map(T.string(), T.int()),
    list([text("a") + sint(1)]),
    `${gamma(1)}${hunk(0, 1, 0, 1)}0${sgamma(1)}${text("b")}${sint(5)}`,
    new Map(Object.entries({ a: 2, b: 5 })),
  ],
])("a delta changes a %s", (_, type, value, delta, expected) => {
  expect(patched(type, value, delta)[1]).toEqual(expected);
});

test("changing one item of a thousand leaves the others the same objects", () => {
  const items = list(Array.from({ length: 1000 }, (_, i) => sint(i)));
  const [before, after] = patched(T.list(T.record({ n: T.int() })), items, gamma(1) + hunk(500, 1, 0, 0) + sgamma(1));
  expect(after.filter((item, i) => item !== before[i])).toEqual([{ n: 501 }]);
  expect(Object.isFrozen(after)).toBe(true);
});

test.each([
  ["passes the end", T.list(T.bool), uint(0), gamma(1) + hunk(1, 0, 0, 0)],
  ["inserts more than it holds", T.list(T.bool), uint(0), gamma(1) + hunk(0, 0, 0, 2 ** 40)],
  ["keeps bytes twice", T.bytes(), blob([1]), `1${uint(1)}${uint(1)}${blob([])}`],
  ["leaves the range", T.int(0, 3), sint(3), sgamma(1)],
])("a delta that %s is malformed", (_, type, value, delta) => {
  expect(() => patched(type, value, delta)).toThrow(malformed);
});

test("an optional of two, or a delta that passes its type's limit, is too large", () => {
  const tooLarge = expect.objectContaining({ reason: "too-large" });
  expect(() => read(T.optional(T.bool), list([byte(0), byte(0)]))).toThrow(tooLarge);
  expect(() => patched(T.list(T.bool, 1), list([byte(0)]), gamma(1) + hunk(0, 0, 0, 1) + byte(0))).toThrow(tooLarge);
});
