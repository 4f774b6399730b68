import { report } from "./errors.js";

/** @typedef {(...values: any[]) => unknown} Callback */
/** @typedef {{ callback: Callback, afterUpdate: number, active: boolean }} Listener */

/** The game's callbacks for one kind of happening, by the number of the component or event. */
export class Listeners {
  /** @type {(Listener[] | undefined)[]} each list is replaced, not changed, so callbacks may come and go in a callback */
  #lists = [];

  /**
   * @param {number | undefined} index none for a name that the server lacks, which never fires
   * @param {Callback} callback
   * @param {number} [afterUpdate] the last update that it is not to hear of
   * @returns {() => void} unsubscribes
   */
  add(index, callback, afterUpdate = 0) {
    requireFunction(callback);
    if (index === undefined) return () => {};
    const listener = { callback, afterUpdate, active: true };
    this.#lists[index] = [...(this.#lists[index] ?? []), listener];
    return () => {
      listener.active = false;
      this.#lists[index] = this.#lists[index]?.filter((other) => other !== listener);
    };
  }

  /**
   * @param {number} index
   * @param {number} update counts the updates applied, this one included
   * @param {...unknown} values
   */
  fire(index, update, ...values) {
    const list = this.#lists[index];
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
