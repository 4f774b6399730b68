/** @import { Edit } from "./edit.js" */

/** @typedef {{ edit: Edit, undone: boolean }} Step an edit, through any number of undos and redos */

const MOST_STEPS = 1000;
const MOST_ENTITIES = 500_000;

/** One client's edits, oldest first, each either done or undone. */
export class UndoHistory {
  /** @type {Step[]} */
  #steps = [];

  /** @param {Step} step */
  add(step) {
    const steps = [...this.#steps.filter(({ undone }) => !undone), step];
    let entities = steps.reduce((sum, { edit }) => sum + edit.length, 0);
    while (steps.length > MOST_STEPS || (entities > MOST_ENTITIES && steps.length > 1)) {
      entities -= steps[0].edit.length;
      steps.shift();
    }
    this.#steps = steps;
  }

  /**
   * The latest step that is done, or the earliest that is undone.
   * @param {boolean} undoing
   */
  next(undoing) {
    return undoing ? this.#steps.findLast(({ undone }) => !undone) : this.#steps.find(({ undone }) => undone);
  }

  /** @param {Step} step */
  forget(step) {
    this.#steps = this.#steps.filter((each) => each !== step);
  }

  clear() {
    this.#steps = [];
  }
}
