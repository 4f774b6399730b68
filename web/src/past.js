import { World } from "./world.js";

/** @import { Component } from "./schema.js" */
/** @import { Source } from "./state.js" */

/** @typedef {Map<Component | undefined, Map<number, any>>} Past the rewindable components of one frame, by entity */

/**
 * @param {Source} drawn
 * @returns {Past}
 */
export function capturePast(drawn) {
  const rewindable = drawn.schema.components.all.filter((component) => component.rewindable);
  return new Map(
    rewindable.map((component) => [
      component,
      new Map(drawn.rows(component).map(({ id }) => [id, drawn.read(id, component)])),
    ]),
  );
}

/**
 * The present, with the past's values for every entity that still exists, but one.
 * @param {() => Source} present
 * @param {Past} past
 * @param {() => number} avatar
 */
export function pastWorld(present, past, avatar) {
  /** @type {Source} */
  const source = {
    schema: present().schema,
    tick: present().tick,
    read(entity, component) {
      const values = past.get(component);
      const rewound = values && present().read(entity, undefined) && entity !== avatar();
      return rewound ? values.get(entity) : present().read(entity, component);
    },
    readRow: ({ id }, component) => source.read(id, component),
    rows(component) {
      const now = present().rows(component);
      const values = past.get(component);
      if (!values) return now;
      const ids = new Set([...values.keys(), ...now.map(({ id }) => id)]);
      return [...ids].sort((a, b) => a - b).map((id) => ({ id }));
    },
  };
  return new World(() => source);
}
