import { report } from "./errors.js";

/** @typedef {(...values: any[]) => unknown} Callback */
/** @typedef {{ callback: Callback, afterUpdate: number, active: boolean }} Listener */

/** The game's callbacks for one kind of happening, by name, since numbers last only as long as a connection. */
export class Listeners {
  /** @type {Map<string, Listener[]>} each list is replaced, not changed, so callbacks may come and go in a callback */
  #lists = new Map();

  /**
   * @param {string} name
   * @param {Callback} callback
   * @param {number} [afterUpdate] the last update that it is not to hear of
   * @returns {() => void} unsubscribes
   */
  add(name, callback, afterUpdate = -1) {
    requireFunction(callback);
    const listener = { callback, afterUpdate, active: true };
    this.#lists.set(name, [...(this.#lists.get(name) ?? []), listener]);
    return () => {
      listener.active = false;
      this.#lists.set(name, this.#lists.get(name)?.filter((other) => other !== listener) ?? []);
    };
  }

  /** @param {string} name */
  has(name) {
    return (this.#lists.get(name)?.length ?? 0) > 0;
  }

  /**
   * @param {string} name
   * @param {number} update counts the updates applied, this one included
   * @param {...unknown} values
   */
  fire(name, update, ...values) {
    const list = this.#lists.get(name);
    if (list === undefined) return;
    for (const listener of list) {
      if (listener.active && update > listener.afterUpdate) callSafely(listener.callback, ...values);
    }
  }
}

/**
 * @param {Callback} callback
 * @param {...unknown} values
 */
export function callSafely(callback, ...values) {
  try {
    const result = callback(...values);
    if (result instanceof Promise) result.catch(report);
  } catch (error) {
    report(error);
  }
}

/** @param {unknown} callback */
export function requireFunction(callback) {
  if (typeof callback !== "function") throw new TypeError(`a callback must be a function, not ${typeof callback}`);
}
