import { malformed, Refusal } from "./errors.js";

/** @import { Reader } from "./reader.js" */

/** @typedef {{ mostEntities: number, runs: { first: number, count: number }[] }} EditorGrant */

/**
 * Reads EDITOR, after its kind byte.
 * @param {Reader} reader
 * @returns {EditorGrant}
 */
export function readEditorGrant(reader) {
  const mostEntities = reader.uint();
  const runs = reader.list(() => ({ first: reader.uint(), count: reader.uint() }));
  if (runs.some(({ first, count }) => first < 2 || count < 1 || !Number.isSafeInteger(first + count))) {
    throw malformed("a run of ids is out of range");
  }
  return { mostEntities, runs };
}

/** What the server has allowed the edits of one connection. */
export class Allowance {
  /** 0 until the server has said, which it never does to a spectator. */
  #mostEntities = 0;
  /** @type {EditorGrant["runs"]} lowest first */
  #runs = [];
  /** @type {number[]} ids that were taken and not used, lowest last */
  #returned = [];
  /** @type {Set<number>} */
  #reserved = new Set();

  /** @param {EditorGrant} grant */
  add({ mostEntities, runs }) {
    this.#mostEntities = mostEntities;
    this.#runs = this.#runs.concat(runs);
  }

  /** @param {number} id of an earlier connection's edit, which the server may have offered again */
  reserve(id) {
    this.#reserved.add(id);
  }

  /** @returns {number} */
  take() {
    const returned = this.#returned.pop();
    if (returned) return returned;
    while (this.#runs.length > 0) {
      const [run] = this.#runs;
      const id = run.first++;
      if (--run.count === 0) this.#runs.shift();
      if (!this.#reserved.delete(id)) return id;
    }
    throw new Refusal("the client has no id to spawn with until the server sends more", { kind: "busy" });
  }

  /** @param {number[]} ids in the order taken */
  giveBack(ids) {
    for (const id of ids.toReversed()) this.#returned.push(id);
  }

  /**
   * Throws a `Refusal` if the server would refuse an edit of so many entities.
   * @param {number} entities
   */
  require(entities) {
    const most = this.#mostEntities;
    if (most === 0) throw new Refusal("a spectator cannot edit");
    if (entities > most) throw new Refusal(`an edit may name at most ${most} entities`, { kind: "invalid" });
  }
}
