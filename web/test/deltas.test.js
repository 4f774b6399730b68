import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Decoder } from "../src/decoder.js";
import { Reader } from "../src/reader.js";
import { readSchema } from "../src/schema.js";
import { Answers, deltas, Stream } from "./support/deltas.js";
import * as w from "./support/wire.js";

const { T } = w;

/** A decoder for components of these types, and the values that its changes add up to. */
class Viewer {
  values = {};

  constructor(...types) {
    const schema = w.schema({ components: types.map((type, index) => [`C${index}`, type]) });
    this.decoder = new Decoder(readSchema(new Reader(w.bytesOf(schema).subarray(1))), 1e6);
  }

  receive(...sections) {
    const update = this.decoder.decode(w.bytesOf(sections.map(w.pad).join("")));
    for (const { entity, component, value } of update.changes) {
      if (!component) continue;
      this.values[`${component.name} of ${entity}`] = value;
      if (value === undefined) delete this.values[`${component.name} of ${entity}`];
    }
    return update;
  }
}

const AT_REST = w.uint(1);
const score = (id, points) => w.entity(id, w.whole(0, w.sint(points)));
const among = (...view) => view.indexOf.bind(view);
const malformed = (words) => expect.objectContaining({ reason: "malformed", message: expect.stringContaining(words) });

/** Entities 2, 3 and 4 have a score, and the open stream last raised those of 2 and 3 to 1. */
function afterOneSection() {
  const [viewer, stream] = [new Viewer(T.int()), new Stream()];
  viewer.receive(score(2, 0), score(3, 0), score(4, 0));
  viewer.receive(stream.section({ 0: { 2: [1], 3: [1] } }, among(2, 3, 4)));
  return { viewer, stream };
}

test("an entity of last time that has left the view is still asked after", () => {
  const { viewer, stream } = afterOneSection();
  viewer.receive(w.gone(2));
  viewer.receive(stream.section({ 0: { 3: [1], 4: [5] } }, among(3, 4)));
  expect(viewer.values).toEqual({ "C0 of 3": 2, "C0 of 4": 5 });
});

test.each([
  ["left the view and came back", [w.gone(2), score(2, 50)]],
  ["lost the component and gained it again", [w.entity(2, w.unset(0)), score(2, 50)]],
  ["was sent whole", [score(2, 50)]],
])("an entity of last time that %s is no newcomer, and changes from its new value", (_, sections) => {
  for (const others of [{ 3: [0] }, { 4: [0] }]) {
    const { viewer, stream } = afterOneSection();
    for (const section of sections) viewer.receive(section);
    viewer.receive(stream.section({ 0: { 2: [1], ...others } }, among(2, 3, 4)));
    expect(viewer.values["C0 of 2"]).toBe(51);
  }
});

test.each([
  ["has left the view", w.gone(2), "entity 2, which has left the view"],
  ["has lost the component", w.entity(2, w.unset(0)), "which entity 2 lacks"],
])("changing an entity of last time that %s is malformed", (_, section, words) => {
  for (const others of [{ 3: [0] }, {}]) {
    const { viewer, stream } = afterOneSection();
    viewer.receive(section);
    expect(() => viewer.receive(stream.section({ 0: { 2: [1], ...others } }))).toThrow(malformed(words));
  }
});

test("a newcomer that is one of last time's entities is malformed, whether or not that changed again", () => {
  for (const others of [{ 3: [0] }, {}]) {
    const { viewer, stream } = afterOneSection();
    const section = stream.section({ 0: { 4: [1], ...others } }, among(2, 4));
    expect(() => viewer.receive(section)).toThrow(malformed("entity 3 is no newcomer"));
  }
});

const OPEN = deltas({ 0: { 0: [1] } });
const PRIVATE = deltas({ 0: { 0: [1] } }, { isPrivate: true });
const toComponent = (rise) => new Answers().answer(1024, false).answer(64, true).number("stream", rise);
const newcomers = (count) => toComponent(1).learn("same", false).number("newcomers", count);

test.each([
  ["repeats the open stream", [OPEN, OPEN], "repeat a stream"],
  ["repeats the private stream", [OPEN, PRIVATE, PRIVATE], "repeat a stream"],
  ["has the private stream first", [PRIVATE, OPEN], "out of order"],
  ["names an unknown component", [toComponent(2 ** 52).bits()], "no component number"],
  ["names a component with no leaves", [deltas({ 1: { 0: [] } })], "has no fields"],
  ["has a number that is too long", [toComponent(2n ** 53n - 1n).bits()], "more than 52 digits"],
  ["has more newcomers than the view has entities", [newcomers(2 ** 52).bits()], "past the end of the view"],
  ["skips past the view", [deltas({ 0: { [2 ** 52]: [1] } })], "past the end of the view"],
])("an update whose DELTAS %s is malformed", (_, sections, words) => {
  const viewer = new Viewer(T.int(), T.record({}));
  viewer.receive(w.entity(2, w.whole(0, w.sint(0)), w.whole(1, "")));
  expect(() => viewer.receive(...sections)).toThrow(malformed(words));
});

test("a section that is cut short anywhere is malformed", () => {
  const section = w.pad(deltas({ 0: { 0: [2 ** 30, `1${w.text("b")}`] } }));
  for (let bits = 8; bits < section.length; bits += 8) {
    const viewer = new Viewer(T.record({ n: T.int(), name: T.string() }));
    viewer.receive(w.entity(2, w.whole(0, w.sint(0) + w.text("a"))));
    expect(() => viewer.receive(section.slice(0, bits))).toThrow(malformed(""));
  }
});

function changed(type, value, residual) {
  const viewer = new Viewer(type);
  viewer.receive(w.entity(2, w.whole(0, value)));
  viewer.receive(deltas({ 0: { 0: [residual] } }));
  return viewer.values["C0 of 2"];
}

const MOST_FLOAT = (2 - 2 ** -23) * 2 ** 127;

test.each([
  ["a bool", T.bool, w.byte(1), -1, false],
  ["an int across its range", T.int(), w.sint(-(2 ** 31)), 2 ** 32 - 1, 2 ** 31 - 1],
  ["an enum", T.enum("A", "B", "C"), w.uint(2), -2, "A"],
  ["an angle, past 0", T.angle(), w.uint(10), -20, 350],
  ["an angle by the largest residual", T.angle(), w.uint(10), 2 ** 53 - 1, (10 + ((2 ** 53 - 1) % 360)) % 360],
  ["a stepped double across its range", T.double(1), w.sint(2 ** 48) + AT_REST, -(2 ** 49), -(2 ** 48)],
  ["a float to the next", T.float(), w.f32(1) + AT_REST, 1, 1 + 2 ** -23],
  ["a negative float to the next", T.float(), w.f32(-1) + AT_REST, -1, -1 - 2 ** -23],
  ["a float from 0 to −0", T.float(), w.f32(0) + AT_REST, -1, -0],
  ["a float by its tail's motion", T.float(), w.f32(1) + w.uint(0) + w.sint(2 ** 23), 0, 2],
  ["a double with no step, by its delta", T.double(), w.f64(1), `1${w.f64(0.1)}`, 0.1],
])("a residual changes %s", (_, type, value, residual, expected) => {
  expect(changed(type, value, residual)).toBe(expected);
});

test.each([
  ["makes a bool 2", T.bool, w.byte(1), 1, "outside"],
  ["takes an int out of range", T.int(0, 3), w.sint(3), 1, "outside"],
  ["passes the last constant", T.enum("A"), w.uint(0), 1, "outside"],
  ["passes 2^48 steps", T.double(1), w.sint(2 ** 48) + AT_REST, 1, "outside"],
  ["takes a float out of range", T.float(0, 0, 1), w.f32(1) + AT_REST, 1, "outside"],
  ["makes a float infinite", T.float(), w.f32(MOST_FLOAT) + AT_REST, 1, "Infinity"],
  ["makes a float NaN", T.float(), w.f32(MOST_FLOAT) + AT_REST, 2, "NaN"],
  ["takes a float's count past 32 bits", T.float(), w.f32(1) + AT_REST, 2 ** 32, "no float"],
  ["is 2^53", T.angle(), w.uint(0), 2 ** 53, "beyond 2^53"],
  ["is 2 for a leaf with no count", T.string(), w.text("a"), 2, "no count"],
  ["is −1 for a leaf with no count", T.string(), w.text("a"), -1, "no count"],
])("a residual that %s is malformed", (_, type, value, residual, words) => {
  expect(() => changed(type, value, residual)).toThrow(malformed(words));
});

test("a record within a value stays the same object while only its neighbours change", () => {
  const viewer = new Viewer(T.record({ inner: T.record({ a: T.int() }), b: T.int() }));
  viewer.receive(w.entity(2, w.whole(0, w.sint(0) + w.sint(0))));
  const [{ before, value }] = viewer.receive(deltas({ 0: { 0: [0, 1] } })).changes;
  expect(value).toEqual({ inner: { a: 0 }, b: 1 });
  expect(value.inner).toBe(before.inner);
  expect(viewer.receive(deltas({ 0: { 0: [0, 0] } })).changes).toEqual([]);
});

const IDS = [2, 3, 9, 10, 500, 2 ** 40];
/** The last component has more leaves than learn apart. Each has a string first, and then these many ints. */
const WIDTHS = [1, 3, 18];
const namesOf = (width) => Array.from({ length: width }, (_, i) => `n${i}`);
const typeOf = (width) =>
  T.record({ word: T.string(), ...Object.fromEntries(namesOf(width).map((name) => [name, T.int()])) });

const residual = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.constant(0), fc.integer({ min: -1e6, max: 1e6 }));
const row = (width) =>
  fc.tuple(fc.option(fc.string(), { freq: 2 }), fc.array(residual, { minLength: width, maxLength: width }));
const rows = (width) =>
  fc.record({ ids: fc.oneof(fc.constant(IDS), fc.subarray(IDS)), each: fc.tuple(...IDS.map(() => row(width))) });
const section = fc.record({
  afresh: fc.nat(9).map((n) => n === 5),
  components: fc.tuple(...WIDTHS.map((width) => fc.option(rows(width)))),
});
const update = fc.record({
  sections: fc.tuple(fc.option(section), fc.option(section)),
  comeOrGo: fc.subarray(IDS, { maxLength: 1 }),
});

test("both streams carry any residuals, while entities come and go", async () => {
  const roundTrips = fc.property(fc.array(update, { minLength: 20, maxLength: 30 }), (updates) => {
    const viewer = new Viewer(...WIDTHS.map(typeOf));
    const streams = [new Stream(), new Stream({ isPrivate: true })];
    const values = {};
    const inView = (id) => `C0 of ${id}` in values;

    const toggle = (id) => {
      const leaves = inView(id);
      for (const [index, width] of WIDTHS.entries()) {
        values[`C${index} of ${id}`] = { word: "", ...Object.fromEntries(namesOf(width).map((name) => [name, 0])) };
        if (leaves) delete values[`C${index} of ${id}`];
      }
      return leaves ? w.gone(id) : w.entity(id, ...WIDTHS.map((n, i) => w.whole(i, w.text("") + w.sint(0).repeat(n))));
    };
    const change = (index, id, [word, residuals]) => {
      const value = values[`C${index} of ${id}`];
      value.word = word ?? value.word;
      for (const [i, by] of residuals.entries()) value[`n${i}`] += by;
      return [word === null ? 0 : `1${w.text(word)}`, ...residuals];
    };
    const write = (stream, { afresh, components }) => {
      const changes = {};
      for (const [index, given] of components.entries()) {
        const ids = given?.ids.filter(inView);
        if (ids) changes[index] = Object.fromEntries(ids.map((id, i) => [id, change(index, id, given.each[i])]));
      }
      return stream.section(changes, among(...IDS.filter(inView)), { afresh });
    };

    viewer.receive(...IDS.map(toggle));
    for (const { sections, comeOrGo } of updates) {
      const both = sections.map((each, which) => (each ? write(streams[which], each) : ""));
      viewer.receive(...both, ...comeOrGo.map(toggle));
      expect(viewer.values).toEqual(values);
    }
  });
  await fc.assert(roundTrips, { seed: 6, numRuns: 10 });
});
