// Gives the client's decoder and replica what TrafficTrace.java recorded.

import { Decoder } from "/sameworld/decoder.js";
import { inflate } from "/sameworld/inflate.js";
import { SINGLETONS } from "/sameworld/ownership.js";
import { Reader } from "/sameworld/reader.js";
import { readSchema } from "/sameworld/schema.js";
import { State } from "/sameworld/state.js";
import { Store } from "/sameworld/store.js";
import { compare, compareCells, show } from "./compare.js";
import { readWrite } from "./trace.js";

/** @import { Component } from "/sameworld/schema.js" */

const MOST_BYTES = 64 * 1024 * 1024;

/** The server knows which chunks the recorded client dropped, so this one must drop none of its own. */
const MOST_CHUNKS = 65_536;

/**
 * @param {Uint8Array} trace
 * @returns {Promise<string | undefined>} the first difference
 */
export async function replay(trace) {
  const connections = new Reader(trace);
  while (connections.remaining > 0) {
    const reader = new Reader(connections.blob());
    const label = reader.text();
    const problem = await replayConnection(reader).catch((error) => error.stack);
    if (problem) return `${label}: ${problem}`;
  }
  return undefined;
}

/** @param {Reader} reader */
async function replayConnection(reader) {
  const terms = new Reader(reader.blob());
  terms.byte();
  const schema = readSchema(terms, () => {});
  const decoder = new Decoder(schema, MOST_BYTES, MOST_CHUNKS);
  const [java, replica] = [new State(schema), new Store(schema)];

  while (reader.remaining > 0) {
    const update = decoder.decode(reader.blob());
    if (update.deflated) decoder.finish(update, await inflate(update.deflated.bytes, update.deflated.length));
    replica.apply(update.tick, update.changes);
    const writes = reader.list(() => readWrite(reader, schema));
    reader.pad();
    for (const { entity, component, value } of writes) java.write(entity, component, value);
    for (const { entity, component } of [...writes, ...update.changes]) {
      const problem = difference(java, replica, entity, component);
      if (problem) return `at tick ${update.tick}, ${problem}`;
    }
  }
  return undefined;
}

/**
 * @param {State} expected
 * @param {State} replica
 * @param {number} entity
 * @param {Component | undefined} component
 */
function difference(expected, replica, entity, component) {
  const [java, here] = [expected, replica].map((side) => side.read(entity, component));
  const grid = replica.schema.grids.all.find(({ column }) => column === component);
  if (grid) {
    if (java === undefined) return undefined;
    return here ? compareCells(grid.name, java, here, "JavaScript")[0] : `a chunk of ${grid.name} is in Java only`;
  }
  if (!component) {
    // In Java it is there from the start.
    if (java === here || entity === SINGLETONS) return undefined;
    return `entity ${entity} exists in ${java ? "Java" : "JavaScript"} only`;
  }
  const found = compare(component.type, component.name, java, here);
  return (
    found && `${found.path} of entity ${entity} is ${show(found.java)} in Java, and ${show(found.twin)} in JavaScript`
  );
}
