import { Listeners } from "./listeners.js";

/** @import { Difference } from "./differences.js" */

/** Tells the game's state callbacks of changes, in the order in which they were made. */
export class Observers {
  added = new Listeners();
  changed = new Listeners();
  removed = new Listeners();
  /** How many runs of changes have been made. */
  made = 0;
  /** @type {(readonly Difference[])[]} */
  #untold = [];

  /**
   * A callback may write, and what it changes is told after what came before it.
   * @param {readonly Difference[]} differences which have been made
   */
  tell(differences) {
    const untold = this.#untold;
    this.made++;
    if (untold.push(differences) > 1) return;
    for (let run = this.made; untold.length > 0; untold.shift(), run++) {
      for (const { component, entity, before, value } of untold[0]) {
        if (component === undefined) continue;
        const { name } = component;
        if (before === undefined) this.added.fire(name, run, entity, value);
        else if (value === undefined) this.removed.fire(name, run, entity, before);
        else this.changed.fire(name, run, entity, value, before);
      }
    }
  }
}
