import { ChangeLog } from "/sameworld/change-log.js";
import { Guess } from "/sameworld/guess.js";
import { Ids } from "/sameworld/ids.js";
import { SINGLETONS } from "/sameworld/ownership.js";
import { Reader } from "/sameworld/reader.js";
import { readSchema } from "/sameworld/schema.js";
import { State } from "/sameworld/state.js";
import { Twins } from "/sameworld/twins.js";
import { compare, compareCells, show } from "./compare.js";
import { readPrediction } from "./trace.js";

/** @import { Twin } from "/sameworld/twins.js" */
/** @import { Prediction } from "./trace.js" */

/**
 * @param {Uint8Array} trace
 * @param {Record<string, Twin> | undefined} twins
 * @returns {string[]} the first problem of each twin that has any
 */
export function replay(trace, twins) {
  if (typeof twins !== "object" || twins === null) {
    return ["the module must export its twins by name: export const twins = { Walk(tx, player, walk) { ... } }"];
  }
  const reader = new Reader(trace);
  const bench = new Bench(new Reader(reader.blob()), twins);
  /** @type {Map<string, string>} */
  const problems = new Map();
  while (reader.remaining > 0) {
    const prediction = readPrediction(reader, bench.schema);
    const { name } = prediction.message;
    const problem = bench.check(prediction);
    if (problem && !problems.has(name)) {
      problems.set(name, `${name} ${show(prediction.value)} at tick ${prediction.tick}: ${problem}`);
    }
  }
  return [...problems.values()];
}

/** Runs twins as the client does, on the worlds that the Java handlers found. */
class Bench {
  /** @type {string[]} */
  #warnings = [];
  #warn = (/** @type {string} */ warning) => void this.#warnings.push(warning);
  #twins = new Twins(this.#warn);
  #world;
  #seen;

  /**
   * @param {Reader} reader at a SCHEMA section
   * @param {Record<string, Twin>} twins
   */
  constructor(reader, twins) {
    reader.byte();
    this.schema = readSchema(reader, this.#warn);
    this.#world = new State(this.schema);
    this.#world.write(SINGLETONS, undefined, true);
    this.#seen = new State(this.schema);
    for (const [name, twin] of Object.entries(twins)) this.#twins.add(this.schema, name, twin);
  }

  /**
   * @param {Prediction} prediction
   * @returns {string | undefined} what is wrong
   */
  check(prediction) {
    for (const { entity, component, value } of prediction.worldChanges) this.#world.write(entity, component, value);
    for (const { entity, component, value } of prediction.seenChanges) this.#seen.write(entity, component, value);
    if (!this.#twins.predicts(prediction.message)) return "the module has no twin of this name";
    const log = new ChangeLog(this.#world);
    const errors = this.#run(prediction, log);
    const problem = this.#warnings[0] ?? compareOutcomes(prediction, errors) ?? compareWrites(prediction, log);
    log.rollBack();
    return problem;
  }

  /**
   * @param {Prediction} prediction
   * @param {ChangeLog} log
   * @returns {any[]} what the twin threw, if it did
   */
  #run({ message, value, player, tick, ids: taken }, log) {
    /** @type {unknown[]} */
    const errors = [];
    const ids = new Ids();
    ids.giveBack(taken);
    const failed = (/** @type {string} */ _, /** @type {unknown} */ error) => void errors.push(error);
    const guesser = { player, ids, drawn: this.#seen, warn: this.#warn, failed };
    this.#warnings = [];
    this.#world.tick = tick - 1;
    new Guess(guesser, this.#twins.rules(player, [[message, value]]), false, tick).run(log);
    return errors;
  }
}

/**
 * @param {Prediction} prediction
 * @param {any[]} errors
 */
function compareOutcomes({ outcome, reason }, errors) {
  const java = outcome === "done" ? "Java's handler succeeded" : `Java's handler ${outcome} (${reason})`;
  if (errors.length === 0) return outcome === "done" ? undefined : `${java}, but the twin succeeded`;
  const [error] = errors;
  // By name, since the module may have a copy of the client of its own.
  if (error?.name === "Refusal")
    return outcome === "done" ? `${java}, but the twin refused (${error.reason})` : undefined;
  return outcome === "failed" ? undefined : `${java}, but the twin threw ${error?.stack ?? error}`;
}

/**
 * @param {Prediction} prediction
 * @param {ChangeLog} log of the twin's writes, which are still in its state
 */
function compareWrites({ writes }, log) {
  const { state } = log;
  const expected = new State(state.schema);
  const written = new ChangeLog(state);
  log.each((entity, component, before) => expected.write(entity, component, before));
  for (const { entity, component, value } of writes) {
    expected.write(entity, component, value);
    written.note(entity, component, undefined);
  }
  written.append(log);

  /** @type {string[]} */
  const problems = [];
  written.each((entity, component) => {
    const [java, twin] = [expected, state].map((side) => side.read(entity, component));
    const grid = state.schema.grids.all.find(({ column }) => column === component);
    if (grid) {
      problems.push(...compareCells(grid.name, java, twin));
      return;
    }
    const difference = component && compare(component.type, component.name, java, twin);
    if (difference) {
      const { path, java, twin } = difference;
      problems.push(`${path} of entity ${entity} is ${show(java)} in Java, and ${show(twin)} in the twin`);
    } else if (!component && java !== twin) {
      problems.push(`entity ${entity} exists afterwards ${java ? "in Java" : "in the twin"} only`);
    }
  });
  return problems.length > 0 ? problems.join("; ") : undefined;
}
