import { malformed } from "./errors.js";
import { freshOdds, TABLE } from "./range-decoder.js";

/** @import { RangeDecoder } from "./range-decoder.js" */
/** @import { Component } from "./schema.js" */
/** @import { Table } from "./table.js" */
/** @import { Baseline, Viewed } from "./viewed.js" */

// Where each of a component's odds is. Those of each leaf are its contexts, and then its table of excesses.
const SAME = 0;
const AGAIN = 1;
const NEWCOMERS = 2;
const GAP = NEWCOMERS + TABLE;
const FIRST_LEAF = GAP + TABLE;
const EXCESS = 32 * 4;
const LEAF = EXCESS + TABLE;

const LEAVES_THAT_LEARN_APART = 16;
const NEWCOMERS_PAST = 15;
const AFTER_A_LARGE_RESIDUAL = 16;

/** What one stream has learned of one component, and what its last section with that component said. */
export class Series {
  /** @type {Baseline[]} of the entities that it changed on, in order of id */
  members = [];
  /** For each member, for each leaf. */
  residuals = new Float64Array();
  /** Laid out as the residuals are. */
  #pasts = new Uint8Array();
  #odds;

  /** @param {Component} component */
  constructor(component) {
    const { leaves } = component.type;
    if (leaves === 0) throw malformed(`DELTAS changes ${component.name}, which has no fields`);
    this.component = component;
    this.#odds = freshOdds(FIRST_LEAF + Math.min(leaves, LEAVES_THAT_LEARN_APART) * LEAF);
  }

  /**
   * @param {RangeDecoder} answers
   * @param {Table<Viewed>} view
   */
  read(answers, view) {
    if (answers.learn(this.#odds, SAME)) this.#keepMembers(view);
    else this.#readMembers(answers, view);
    if (this.residuals.length < this.#pasts.length) this.residuals = new Float64Array(2 * this.#pasts.length);
    this.#readResiduals(answers);
  }

  /** @param {Table<Viewed>} view */
  #keepMembers(view) {
    const { members } = this;
    for (let i = 0; i < members.length; i++) members[i] = this.#current(members[i], view);
  }

  /**
   * @param {RangeDecoder} answers
   * @param {Table<Viewed>} view
   */
  #readMembers(answers, view) {
    const last = this.members;
    const again = last.map(() => answers.learn(this.#odds, AGAIN));
    const newcomers = this.#readNewcomers(answers, view);
    const { leaves } = this.component.type;
    const members = [];
    const pasts = new Uint8Array((last.length + newcomers.length) * leaves).fill(NEWCOMERS_PAST);
    let next = 0;
    for (let i = 0; i < last.length; i++) {
      const { id } = last[i];
      while (next < newcomers.length && newcomers[next].id < id) members.push(newcomers[next++]);
      if (next < newcomers.length && newcomers[next].id === id) {
        throw malformed(`entity ${id} is no newcomer to the deltas of ${this.component.name}`);
      }
      if (!again[i]) continue;
      for (let leaf = 0; leaf < leaves; leaf++) pasts[members.length * leaves + leaf] = this.#pasts[i * leaves + leaf];
      members.push(this.#current(last[i], view));
    }
    while (next < newcomers.length) members.push(newcomers[next++]);
    this.members = members;
    this.#pasts = pasts;
  }

  /**
   * @param {RangeDecoder} answers
   * @param {Table<Viewed>} view
   */
  #readNewcomers(answers, view) {
    const newcomers = [];
    let place = -1;
    for (let left = answers.number(this.#odds, NEWCOMERS); left > 0; left--) {
      place += answers.number(this.#odds, GAP) + 1;
      if (place >= view.size) throw malformed("DELTAS names a place past the end of the view");
      newcomers.push(view.ordered()[place].baselineOf(this.component));
    }
    return newcomers;
  }

  /**
   * A member is known by its id, so its entity or component may have left and come back, with a new baseline.
   * @param {Baseline} member
   * @param {Table<Viewed>} view
   */
  #current(member, view) {
    if (member.raw !== undefined) return member;
    const entity = view.get(member.id);
    if (entity === undefined) throw malformed(`DELTAS changes entity ${member.id}, which has left the view`);
    return entity.baselineOf(this.component);
  }

  /** @param {RangeDecoder} answers */
  #readResiduals(answers) {
    const { residuals } = this;
    const { leaves } = this.component.type;
    const pasts = this.#pasts;
    const odds = this.#odds;
    for (let at = 0, end = this.members.length * leaves; at < end; ) {
      let large = 0;
      for (let leaf = 0; leaf < leaves; leaf++, at++) {
        const first = FIRST_LEAF + Math.min(leaf, LEAVES_THAT_LEARN_APART - 1) * LEAF;
        const past = pasts[at];
        const context = first + 4 * (past + large);
        let kind = 0;
        if (answers.learn(odds, context)) {
          const negative = answers.learn(odds, context + 1) ? 1 : 0;
          let size = 1;
          kind = 1 + negative;
          if (answers.learn(odds, context + 2 + negative)) {
            size = 2 + answers.number(odds, first + EXCESS);
            if (size > Number.MAX_SAFE_INTEGER) throw malformed("a residual is beyond 2^53");
            if (size > 2) large = AFTER_A_LARGE_RESIDUAL;
            kind = 3;
          }
          residuals[at] = size * (1 - 2 * negative);
        } else {
          residuals[at] = 0;
        }
        pasts[at] = (4 * past + kind) & 15;
      }
    }
  }
}
