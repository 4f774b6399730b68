import { asHeld } from "./encoding.js";
import { answerForward } from "./forwarded.js";
import { ownershipOf, SINGLETONS } from "./ownership.js";
import { WRITTEN } from "./permits.js";
import { RelayedInputs } from "./relayed-inputs.js";
import { expectNames } from "./rules.js";
import { MOST_CATCH_UP_MS } from "./steps.js";
import { present } from "./values.js";

/** @import { Duty } from "./decoder.js" */
/** @import { Desk, Job } from "./desk.js" */
/** @import { Journey } from "./journey.js" */
/** @import { OwnerTx } from "./owner-tx.js" */
/** @import { Component } from "./schema.js" */
/** @import { Uplink } from "./uplink.js" */

const BEAT_MS = 250;
/** A client whose frames are further apart than this is not keeping its game going. */
const LONGEST_FRAME_MS = 2 * BEAT_MS;

/** Runs the game's rules for what this client owns: commands as they come, and inputs, timers and systems each tick. */
export class OwnersRules {
  /** @type {number | undefined} when the next tick is due, once there has been one */
  nextMs;
  #journey;
  #desk;
  #uplink;
  #rules;
  #state;
  #timers;
  #inputs = new RelayedInputs();
  #ticks = 0;
  #ticksSinceBeat = 0;

  /**
   * @param {Journey} journey
   * @param {Desk} desk
   * @param {Uplink} uplink
   */
  constructor(journey, desk, uplink) {
    this.#journey = journey;
    this.#desk = desk;
    this.#uplink = uplink;
    this.#rules = journey.settings.rules;
    this.#state = desk.state;
    this.#timers = desk.state.schema.components.all.filter(({ due, flags }) => due && flags & WRITTEN);
    expectNames(this.#rules, desk.state.schema);
  }

  /**
   * @param {Duty} duty
   * @param {number} nowMs
   */
  hear(duty, nowMs) {
    if (duty.kind === "forward") {
      const job = this.#job(`the command ${duty.command.name}`, duty.target, 1, nowMs);
      answerForward(this.#journey, this.#desk, duty, job);
    } else if (duty.kind === "relay") {
      this.#inputs.hold(duty);
    } else {
      this.#inputs.clear();
      this.#desk.noteHost(true);
    }
  }

  /**
   * Runs the ticks that are due.
   * @param {number} nowMs
   */
  advance(nowMs) {
    const { tickMs } = this.#state.schema;
    const lateMs = nowMs - (this.nextMs ?? nowMs);
    if (lateMs < 0) return;
    for (this.nextMs = nowMs - Math.min(lateMs, MOST_CATCH_UP_MS); this.nextMs <= nowMs; this.nextMs += tickMs) {
      this.#tick(this.nextMs);
      this.#ticksSinceBeat = lateMs > LONGEST_FRAME_MS ? 0 : this.#ticksSinceBeat + 1;
    }
    const wanted = this.#journey.settings.hasRules && ownershipOf(this.#state, SINGLETONS).host;
    const beat = wanted && this.#ticksSinceBeat * tickMs >= BEAT_MS;
    if (beat) this.#ticksSinceBeat = 0;
    this.#uplink.ownersTicked(beat, nowMs);
  }

  /** @param {number} dueMs */
  #tick(dueMs) {
    const state = this.#state;
    this.#ticks++;
    if (this.#desk.hosting) this.#runInputs(dueMs);
    this.#fireTimers(dueMs);
    for (const { name, each, everyTicks, run } of this.#rules.systems) {
      const component = state.schema.components.find(each);
      if (!component || this.#ticks % everyTicks !== 0) continue;
      for (const { id } of state.rows(component)) {
        if (!this.#desk.owns(id) || state.read(id, component) === undefined) continue;
        this.#run(this.#job(`the system ${name}`, id, everyTicks, dueMs), (tx) => run(tx, id));
      }
    }
  }

  /** @param {number} dueMs */
  #runInputs(dueMs) {
    const attendance = this.#state.schema.components.find("$players");
    const players = attendance && this.#state.read(SINGLETONS, attendance)?.players;
    for (const { player, input, raw } of this.#inputs.take(players)) {
      const { name, type } = input;
      const handler = this.#rules.inputs.get(name);
      if (!handler) continue;
      this.#run(this.#job(`the input ${name}`, SINGLETONS, 1, dueMs), (tx) =>
        handler(tx, player, asHeld(type, present(type, raw), name, this.#journey.warn)),
      );
    }
  }

  /** @param {number} dueMs */
  #fireTimers(dueMs) {
    const { clockTick } = this.#desk;
    const due = this.#timers.flatMap((timer) =>
      this.#state
        .rows(timer.due)
        .filter(({ value }) => value <= clockTick)
        .map(({ id, value }) => ({ timer, id, tick: value })),
    );
    for (const { timer, id, tick } of due.sort((a, b) => a.tick - b.tick || a.id - b.id)) {
      if (this.#desk.owns(id) && this.#state.read(id, timer.due) === tick) this.#fire(timer, id, dueMs);
    }
  }

  /**
   * @param {Component} timer
   * @param {number} entity
   * @param {number} dueMs
   */
  #fire(timer, entity, dueMs) {
    const { name } = timer;
    const value = this.#state.read(entity, timer);
    const handler = this.#rules.timers.get(name);
    const job = this.#job(`the timer ${name}`, entity, 1, dueMs);
    const fired = this.#run(job, (tx) => {
      tx.cancel(entity, name);
      return handler?.(tx, entity, value);
    });
    // Or it would fire on every tick.
    if (!fired) this.#run(job, (tx) => tx.cancel(entity, name));
  }

  /**
   * @param {string} label
   * @param {number} entity for which it runs
   * @param {number} ticks
   * @param {number} startMs
   * @returns {Job}
   */
  #job(label, entity, ticks, startMs) {
    const state = this.#state;
    return { label, asHost: ownershipOf(state, entity).host, ticks, startMs, glideMs: ticks * state.schema.tickMs };
  }

  /**
   * @param {Job} job
   * @param {(tx: OwnerTx) => unknown} rule
   * @returns {boolean} whether it committed
   */
  #run(job, rule) {
    try {
      this.#desk.write(rule, job);
      return true;
    } catch (error) {
      this.#journey.failed(job.label, error);
      return false;
    }
  }
}
