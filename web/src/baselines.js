import { readDelta } from "./deltas.js";
import { malformed, tooLarge } from "./errors.js";
import { Table } from "./table.js";
import { MOST_STEPS } from "./types.js";
import { equal, present, readRaw, reuse } from "./values.js";

/** @import { Reader } from "./reader.js" */
/** @import { Catalog, Component } from "./schema.js" */
/** @import { Raw } from "./values.js" */

/** @typedef {{ raw: Raw, motions: number[], tick: number }} Baseline */
/** @typedef {{ id: number, baselines: Map<Component, Baseline> }} Viewed */

const UNSET = 0;
const WHOLE = 1;
const PATCH = 2;

const MOST_ENTITIES = 2 ** 22;
// A patch of a few bytes copies a value of any size, and each copy is kept until the game has seen it.
const MOST_PATCHES_OF_A_VALUE = 8;

/** One step from a view to the next. A side that is `undefined` is absent. */
export class Change {
  /**
   * @param {number} entity
   * @param {Component | undefined} component none if the entity itself enters or leaves, as `true` on one side
   * @param {any} before
   * @param {any} value
   * @param {number} tick when the value held on the server
   */
  constructor(entity, component, before, value, tick) {
    this.entity = entity;
    this.component = component;
    this.before = before;
    this.value = value;
    this.tick = tick;
  }
}

/** What the server knows this client to have. It follows the wire, and so runs ahead of the replica. */
export class Baselines {
  #components;
  /** @type {Table<Viewed>} */
  #view = new Table();
  #mostEntities;
  /** @type {Map<string, number>} how often this update has patched each component of each entity */
  #patches = new Map();

  /** @param {Catalog<Component>} components */
  constructor(components, mostEntities = MOST_ENTITIES) {
    this.#components = components;
    this.#mostEntities = mostEntities;
  }

  beginUpdate() {
    if (this.#patches.size > 0) this.#patches.clear();
  }

  /**
   * Reads DELTAS, from its first bit.
   * @param {Reader} reader
   * @param {number} tick
   * @param {Change[]} changes added to
   */
  readDeltas(reader, tick, changes) {
    const view = this.#view.ordered();
    let index = -1;
    while (reader.bit() === 1) {
      index += reader.gamma() + 1;
      const component = this.#components.at(index);
      let place = 0;
      do {
        place += reader.gamma();
        const end = place + reader.gamma() + 1;
        if (end > view.length) throw malformed("a run of deltas passes the end of the view");
        for (; place < end; place++) {
          const entity = view[place];
          const baseline = baselineOf(entity, component);
          const old = baseline.raw;
          if (tick - baseline.tick !== component.period) baseline.motions.fill(0);
          baseline.raw = readDelta(reader, component.type, old, baseline.motions);
          baseline.tick = tick;
          // Where there is an exact value, the rounded one is only kept up to date.
          if (Object.is(old, baseline.raw) || carrierOf(entity, component) !== component) continue;
          const { type, rounded = component } = component;
          changes.push(new Change(entity.id, rounded, present(type, old), present(type, baseline.raw), tick));
        }
      } while (reader.bit() === 1);
    }
  }

  /**
   * Reads ENTITY, after its kind byte.
   * @param {Reader} reader
   * @param {number} tick
   * @param {Change[]} changes added to
   */
  readEntity(reader, tick, changes) {
    const id = reader.uint();
    if (id === 0) throw malformed("an entity has id 0");
    let entity = this.#view.get(id);
    if (entity === undefined) {
      if (this.#view.size >= this.#mostEntities) throw tooLarge(`the view passes ${this.#mostEntities} entities`);
      entity = { id, baselines: new Map() };
      this.#view.add(entity);
      changes.push(new Change(id, undefined, undefined, true, tick));
    }
    /** @type {Map<Component, { carrier: Component, value: any }>} */
    const before = new Map();
    for (let left = reader.count(); left > 0; left--) {
      const code = reader.uint();
      const component = this.#components.at(Math.floor(code / 4));
      if (code % 4 === PATCH) this.#countPatch(`component ${component.index} of entity ${id}`);
      const { rounded = component } = component;
      if (!before.has(rounded)) before.set(rounded, shownOf(entity, rounded));
      const raw = readOperation(reader, code % 4, entity, component);
      const baseline = raw === undefined ? undefined : readTail(reader, component, raw, tick);
      if (baseline) entity.baselines.set(component, baseline);
      else entity.baselines.delete(component);
    }
    for (const [component, old] of before) {
      const { carrier, value } = shownOf(entity, component);
      if (carrier === old.carrier ? Object.is(old.value, value) : equal(old.value, value)) continue;
      changes.push(new Change(id, component, old.value, value, entity.baselines.get(carrier)?.tick ?? tick));
    }
  }

  /**
   * Reads GONE, after its kind byte.
   * @param {Reader} reader
   * @param {number} tick
   * @param {Change[]} changes added to
   */
  readGone(reader, tick, changes) {
    const id = reader.uint();
    const entity = this.#view.get(id);
    if (entity === undefined) throw malformed(`entity ${id} leaves a view that it is not in`);
    for (const [component, { raw }] of entity.baselines) {
      if (carrierOf(entity, component) !== component) continue;
      changes.push(new Change(id, component.rounded ?? component, present(component.type, raw), undefined, tick));
    }
    this.#view.delete(id);
    changes.push(new Change(id, undefined, true, undefined, tick));
  }

  /** @param {string} target */
  #countPatch(target) {
    const count = (this.#patches.get(target) ?? 0) + 1;
    if (count > MOST_PATCHES_OF_A_VALUE) throw tooLarge(`one update patches ${target} ${count} times`);
    this.#patches.set(target, count);
  }
}

/**
 * @param {Reader} reader
 * @param {number} operation
 * @param {Viewed} entity
 * @param {Component} component
 * @returns {Raw | undefined}
 */
function readOperation(reader, operation, entity, component) {
  if (operation === UNSET) return undefined;
  if (operation === WHOLE) return reuse(entity.baselines.get(component)?.raw, readRaw(reader, component.type));
  if (operation !== PATCH) throw malformed(`unknown operation ${operation}`);
  const raw = readDelta(reader, component.type, baselineOf(entity, component).raw);
  reader.pad();
  return raw;
}

/**
 * @param {Reader} reader
 * @param {Component} component
 * @param {Raw} raw
 * @param {number} tick
 * @returns {Baseline}
 */
function readTail(reader, { type, period }, raw, tick) {
  const age = type.lanes > 0 ? reader.uint() : 0;
  const motions = [];
  for (let lane = 0; lane < type.lanes; lane++) {
    const motion = age < period ? reader.sint() : 0;
    if (Math.abs(motion) > 2 * MOST_STEPS) throw malformed("a motion is wider than any range");
    motions.push(motion);
  }
  return { raw, motions, tick: tick - age };
}

/**
 * @param {Viewed} entity
 * @param {Component} component
 */
function baselineOf(entity, component) {
  const baseline = entity.baselines.get(component);
  if (baseline === undefined) throw malformed(`a delta is for ${component.name}, which entity ${entity.id} lacks`);
  return baseline;
}

/**
 * The component whose value the game is shown for this one.
 * @param {Viewed} entity
 * @param {Component} component
 */
function carrierOf({ baselines }, component) {
  return component.exact && baselines.has(component.exact) ? component.exact : component;
}

/**
 * @param {Viewed} entity
 * @param {Component} component
 */
function shownOf(entity, component) {
  const carrier = carrierOf(entity, component);
  const baseline = entity.baselines.get(carrier);
  return { carrier, value: baseline && present(carrier.type, baseline.raw) };
}
