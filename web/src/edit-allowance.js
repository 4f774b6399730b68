import { malformed, Refusal, tooLarge } from "./errors.js";

/** @import { Reader } from "./reader.js" */

/** @typedef {{ mostEntities: number, runs: { first: number, count: number }[] }} EditorGrant */

const MOST_RUNS = 2 ** 22;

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
  /** Ids are used in order, and those that are passed over are lost. */
  #lastUsed = 0;

  /** @param {EditorGrant} grant */
  add({ mostEntities, runs }) {
    this.#mostEntities = mostEntities;
    if (this.#runs.length + runs.length > MOST_RUNS) throw tooLarge(`over ${MOST_RUNS} runs of ids are unused`);
    for (const run of runs) this.#runs.push(run);
  }

  /**
   * For each edit on its way, even from an earlier connection, as the server may have offered its ids again.
   * @param {number} id
   */
  useUpTo(id) {
    this.#lastUsed = Math.max(this.#lastUsed, id);
    this.#runs = this.#runs.filter(({ first, count }) => first + count > this.#lastUsed);
  }

  /**
   * The first unused id above this one.
   * @param {number} id
   */
  after(id) {
    const least = Math.max(id, this.#lastUsed) + 1;
    const run = this.#runs.find(({ first, count }) => first + count > least);
    if (!run) throw new Refusal("the client has no id to spawn with until the server sends more", { kind: "busy" });
    return Math.max(least, run.first);
  }

  /**
   * Throws a `Refusal` if the server would refuse an edit of so many entities.
   * @param {number} entities
   */
  require(entities) {
    const most = this.#mostEntities;
    if (most === 0) throw new Refusal("a spectator cannot edit");
    if (entities > most) {
      throw new Refusal(`an edit may name at most ${most} entities (maxEditEntities)`, { kind: "invalid" });
    }
  }
}
