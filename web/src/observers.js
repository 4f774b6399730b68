import { Listeners } from "./listeners.js";

/** @import { Difference } from "./differences.js" */

/** Tells the game's state callbacks of changes, in the order in which they were made. */
export class Observers {
  added = new Listeners();
  changed = new Listeners();
  removed = new Listeners();
  /** How many runs of changes have been made. */
  made = 0;
  /** @type {{ run: number, differences: readonly Difference[] }[]} */
  #untold = [];
  #telling = false;

  /** @param {readonly Difference[]} differences which have been made */
  tell(differences) {
    this.inTurn(() => this.#untold.push({ run: ++this.made, differences }));
  }

  /**
   * A callback may write, and what it changes is told after what came before it.
   * @param {() => unknown} callBack runs at once, and does not throw
   */
  inTurn(callBack) {
    const nested = this.#telling;
    this.#telling = true;
    callBack();
    if (nested) return;
    for (const { run, differences } of this.#untold) {
      for (const { component, entity, before, value } of differences) {
        if (component === undefined) continue;
        if (before === undefined) this.added.fire(component.name, run, entity, value);
        else if (value === undefined) this.removed.fire(component.name, run, entity, before);
        else this.changed.fire(component.name, run, entity, value, before);
      }
    }
    this.#untold.length = 0;
    this.#telling = false;
  }
}
