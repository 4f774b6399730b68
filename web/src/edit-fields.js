// A component as edits see it: a flat list of values, in which a nested record's fields stand in its place.

import { RECORD, sameShape } from "./types.js";

/** @import { Component } from "./schema.js" */
/** @import { Type } from "./types.js" */

/** A flag of a component. */
export const EDITABLE = 128;

/** @type {WeakMap<Component, FieldTable>} */
const tables = new WeakMap();

/** @param {Component} component */
export function tableOf(component) {
  const table = tables.get(component) ?? new FieldTable(component);
  tables.set(component, table);
  return table;
}

/** @param {Component} component */
export function isTheGames({ name }) {
  return !name.includes("$");
}

/**
 * Whether values of one table can stand in for those of the other, which may be of another connection.
 * @param {FieldTable} a
 * @param {FieldTable} b
 */
export function sameFields(a, b) {
  return a === b || sameShape(a.type, b.type);
}

export class FieldTable {
  /** @type {{ name: string, type: Type }[]} */
  fields = [];

  /** @param {Component} component */
  constructor(component) {
    this.name = component.name;
    this.editable = (component.flags & EDITABLE) !== 0;
    /** Editable components go exactly, and others as their viewers get them. */
    this.type = (this.editable && component.exact ? component.exact : component).type;
    /** @type {(type: Type, path: string[]) => void} */
    const describe = (type, path) => {
      if (type.kind !== RECORD) this.fields.push({ name: path.join("."), type });
      else for (const field of type.fields) describe(field.type, [...path, field.name]);
    };
    describe(this.type, []);
  }

  /**
   * The places of these fields and of those within them, or of all if none is named.
   * @param {string[]} names
   */
  select(names) {
    const places = [...this.fields.keys()];
    if (names.length === 0) return places;
    return names.flatMap((name) => {
      const found = places.filter((i) => `${this.fields[i].name}.`.startsWith(`${name}.`));
      if (found.length === 0) throw new RangeError(`${this.name} has no field named ${name}`);
      return found;
    });
  }

  /** @param {any} value */
  split(value) {
    // One that grew would have room for 17, and the history keeps two for each component of each entity.
    const values = Array(this.fields.length);
    let next = 0;
    /** @type {(type: Type, part: any) => void} */
    const add = (type, part) => {
      if (type.kind !== RECORD) values[next++] = part;
      else for (const field of type.fields) add(field.type, part[field.name]);
    };
    add(this.type, value);
    return values;
  }

  /** @param {readonly any[]} values */
  join(values) {
    let next = 0;
    /** @type {(type: Type) => any} */
    const take = (type) => {
      if (type.kind !== RECORD) return values[next++];
      const record = { ...type.blank };
      for (const field of type.fields) record[field.name] = take(field.type);
      return Object.freeze(record);
    };
    return take(this.type);
  }
}
