import { EDITABLE } from "./edit-fields.js";
import { requireEngineTypes } from "./engine-types.js";
import { malformed } from "./errors.js";
import { readGrids } from "./grid.js";
import { KIND, WRITTEN } from "./permits.js";
import { DOUBLE, exactOf, FLOAT, INT, LONG, readDeclarations, readName, readType, sameShape } from "./types.js";

/** @import { Warn } from "./errors.js" */
/** @import { Reader } from "./reader.js" */
/** @import { Type } from "./types.js" */

/** @typedef {{ index: number, name: string, flags: number, type: Type }} Named */
/** @typedef {Named & { predicted: boolean }} Message an input, an event or a refusal */
/** @typedef {Named & { smoothed: boolean, rewindable: boolean, period: number } & Kin} Component */
/**
 * @typedef {object} Kin
 * @property {Component} [due] of a timer: the component that holds its tick
 * @property {Component} [exact] the component that carries this one unrounded, to its holder
 * @property {Component} [rounded] the reverse
 */
/** @typedef {Message & { result: Type | undefined }} Command */
/** @typedef {ReturnType<typeof readSchema>} Schema */

// A client takes a step, and runs its rules, for every tick that has passed.
const MOST_TICK_RATE = 1000;
const MOST_LIMIT = 2 ** 31 - 1;

/**
 * One of the schema's lists, by number for the wire and by name for the game.
 * @template {{ name: string }} T
 */
export class Catalog {
  #noun;
  #warn;
  /** @type {Map<string, T>} */
  #byName;

  /**
   * @param {string} noun
   * @param {T[]} all
   * @param {Warn} warn
   */
  constructor(noun, all, warn) {
    this.all = all;
    this.#noun = noun;
    this.#warn = warn;
    this.#byName = new Map(all.map((entry) => [entry.name, entry]));
    if (this.#byName.size < all.length) throw malformed(`two ${noun}s have the same name`);
  }

  /** @param {number} index a number from the wire */
  at(index) {
    if (index >= this.all.length) throw malformed(`there is no ${this.#noun} number ${index}`);
    return this.all[index];
  }

  /** @param {string} name of one that only the wire is to know */
  hide(name) {
    this.#byName.delete(name);
  }

  /** @param {string} name */
  find(name) {
    return this.#byName.get(name);
  }

  /**
   * Finds a name that the game gave. An older server may lack it, but so would any server lack a typo.
   * @param {string} name
   */
  expect(name) {
    const entry = this.#byName.get(name);
    if (entry === undefined) this.#warn(`the server has no ${this.#noun} named "${name}"`);
    return entry;
  }
}

/**
 * Reads SCHEMA, after its kind byte.
 * @param {Reader} reader
 * @param {Warn} warn
 */
export function readSchema(reader, warn) {
  const maybeType = () => (reader.flag() ? readType(reader) : undefined);
  /** @type {(index: number) => Message} */
  const named = (index) => {
    const name = readName(reader);
    const flags = reader.byte();
    return { index, name, flags, predicted: (flags & 1) > 0, type: readType(reader) };
  };
  /** @param {string} what */
  const positive = (what, most = MOST_LIMIT) => {
    const value = reader.uint();
    if (value === 0 || value > most) throw malformed(`${what} is out of range: ${value}`);
    return value;
  };
  /** @type {(index: number) => Component} */
  const component = (index) => {
    const name = readName(reader);
    const flags = reader.byte();
    const period = positive("a component's period");
    return {
      index,
      name,
      flags,
      smoothed: (flags & 1) > 0,
      rewindable: (flags & 2) > 0,
      period,
      type: readType(reader),
    };
  };
  /** @type {(index: number) => Command} */
  const command = (index) => ({ ...named(index), result: maybeType() });

  reader.list(() => reader.text()); // Capabilities, of which none is defined yet.
  const head = {
    maxSectionBytes: positive("the largest section"),
    maxWaitingCommands: positive("the most commands"),
    inputTimeoutMs: positive("the input timeout"),
    idleTimeoutMs: positive("the idle timeout"),
    game: readName(reader),
    tickRate: positive("the tick rate", MOST_TICK_RATE),
    sendEvery: positive("sendEvery"),
    components: relate(new Catalog("component", readDeclarations(reader, component), warn)),
  };
  const tail = {
    location: readLocation(reader, head.components),
    commands: new Catalog("command", readDeclarations(reader, command), warn),
    inputs: new Catalog("input", readDeclarations(reader, named), warn),
    events: new Catalog("event", readDeclarations(reader, named), warn),
    refusals: new Catalog("refusal", readDeclarations(reader, named), warn),
    roomOptions: maybeType(),
    joinOptions: maybeType(),
    grids: new Catalog("grid", readGrids(reader, head.components.all.length), warn),
  };
  requireEngineTypes(head.components, tail.commands);
  return {
    ...head,
    ...tail,
    columns: [...head.components.all, ...tail.grids.all.map(({ column }) => column)],
    tickMs: 1000 / head.tickRate,
    rewinds: head.components.all.some(({ rewindable }) => rewindable),
    owner: head.components.find("$owner"),
    editable: head.components.all.some(({ flags }) => flags & EDITABLE),
    letsOwnersWrite: head.components.all.some(({ flags }) => flags & (WRITTEN | KIND)),
    predicts: [...tail.commands.all, ...tail.inputs.all].some(({ predicted }) => predicted),
  };
}

/** @param {Catalog<Component>} components */
function relate(components) {
  for (const component of components.all) {
    component.due = components.find(`${component.name}$due`);
    const exact = components.find(`${component.name}$exact`);
    if (!exact) continue;
    if (!sameShape(exactOf(component.type), exact.type)) throw malformed(`${exact.name} is not like ${component.name}`);
    component.exact = exact;
    exact.rounded = component;
    components.hide(exact.name);
  }
  return components;
}

/**
 * @param {Reader} reader
 * @param {Catalog<Component>} components
 */
function readLocation(reader, components) {
  const [name, ...axes] = reader.list(() => reader.text());
  if (name === undefined) return undefined;
  const component = components.find(name);
  /** @param {string} axis */
  const isNumber = (axis) =>
    component?.type.fields.some((field) => field.name === axis && [INT, LONG, FLOAT, DOUBLE].includes(field.type.kind));
  if (!component || axes.length < 2 || axes.length > 3 || !axes.every(isNumber)) {
    throw malformed("the location is not a component with two or three coordinates");
  }
  return { component, axes };
}
