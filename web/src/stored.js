// Making a frozen record costs more than decoding it, and a game that draws by readout never asks for most of them. So a
// record that DELTAS brings is passed on and kept in its raw form, and is presented when it is first read.

import { Compound, present } from "./values.js";

/** @import { Component } from "./schema.js" */

/** @typedef {any} Stored a component's value as the game sees it, or a `Compound` of the component's type */

/**
 * @param {Component | undefined} component
 * @param {Stored} stored
 * @returns {any} what the game sees, which is the same object each time
 */
export function presentStored(component, stored) {
  return component && stored instanceof Compound ? present(component.type, stored) : stored;
}
