import { Missing } from "./errors.js";
import { capturePast } from "./past.js";
import { Tx, transact } from "./tx.js";
import { World } from "./world.js";

/** @import { ChangeLog } from "./change-log.js" */
/** @import { Warn } from "./errors.js" */
/** @import { Failed } from "./failures.js" */
/** @import { Ids } from "./ids.js" */
/** @import { Layer } from "./layers.js" */
/** @import { Past } from "./past.js" */
/** @import { Source, State } from "./state.js" */

/** @typedef {(tx: Tx) => unknown} Rule a twin, with its player and its message */

/**
 * What all the guesses on one connection share.
 * @typedef {object} Guesser
 * @property {number} player
 * @property {Ids} ids
 * @property {Source} drawn
 * @property {Warn} warn
 * @property {Failed} failed
 */

/** Stand-ins for ids that the server has yet to choose. No room gets this far, and players' ids lie above. */
const FIRST_STAND_IN = 2 ** 52 - 2 ** 32;
/** The server ends the connection over a longer claim. Only a host has that many ids. */
const MOST_CLAIMED = 128;

/**
 * The layer of a command or a step.
 * @implements {Layer}
 */
export class Guess {
  guessed = true;
  over = false;
  /** The number under which its command has left. */
  sequence = Number.POSITIVE_INFINITY;
  /** @type {number[]} the ids that the first run took, which every later run gives out again */
  claim = [];
  #guesser;
  #rules;
  #first = true;
  /** @type {Past | undefined} kept from the first run that asks, so that a hit does not turn into a miss later */
  #past;

  /**
   * @param {Guesser} guesser
   * @param {Map<string, Rule>} rules by name. Each commits alone
   * @param {boolean} step
   * @param {number} tick in which the server is expected to run it
   */
  constructor(guesser, rules, step, tick) {
    this.#guesser = guesser;
    this.#rules = rules;
    this.step = step;
    this.tick = tick;
  }

  /** Its command will never leave. */
  withdraw() {
    this.over = true;
    this.#guesser.ids.giveBack(this.claim.splice(0));
  }

  /** @param {ChangeLog} log */
  run(log) {
    const { state } = log;
    const { player, ids, drawn, warn, failed } = this.#guesser;
    const confirmedTick = state.tick;
    state.tick = Math.max(this.tick, confirmedTick + 1);
    endTimers(log, player);
    let used = 0;
    const takeId = () => {
      // Only the first run can take ids, since the claim leaves with the command or step.
      if (this.#first && this.claim.length < MOST_CLAIMED) this.claim.push(...ids.take(1));
      return this.claim[used++] ?? standIn(state);
    };
    const past = () => (this.#past ??= capturePast(drawn));
    const setting = { player, predicting: true, takeId, past, warn };
    for (const [name, rule] of this.#rules) {
      const usedBefore = used;
      let missed = false;
      const onMiss = () => {
        missed = true;
      };
      try {
        log.append(transact(state, (open) => new TwinTx(open, setting, onMiss), rule));
      } catch (error) {
        used = usedBefore;
        if (this.#first) ids.giveBack(this.claim.splice(used));
        // Where Java's `get` throws, ours gives `undefined`, and it is the twin's use of that which fails.
        const missing = error instanceof Missing || (missed && error instanceof TypeError);
        if (!(missing && this.#mayMiss(state))) failed(`the prediction of ${name}`, error);
      }
    }
    this.#first = false;
    state.tick = confirmedTick;
  }

  /**
   * In ordinary play an entity may go from under a layer, and a player's avatar goes before they have heard that they are
   * leaving. If the room's run misses it too, the room's log says so.
   * @param {State} state
   */
  #mayMiss(state) {
    return !this.#first || new World(() => state).avatar(this.#guesser.player) === 0;
  }
}

/** Says when its twin asks for something that is not there. */
class TwinTx extends Tx {
  #onMiss;

  /**
   * @param {() => ChangeLog} log
   * @param {import("./tx.js").Setting} setting
   * @param {() => void} onMiss
   */
  constructor(log, setting, onMiss) {
    super(log, setting);
    this.#onMiss = onMiss;
  }

  /**
   * @override
   * @type {Tx["get"]}
   */
  get(entity, name) {
    return this.#noted(super.get(entity, name));
  }

  /**
   * @override
   * @param {number} entity
   */
  place(entity) {
    return this.#noted(super.place(entity));
  }

  /**
   * @template T
   * @param {T} value
   */
  #noted(value) {
    if (value === undefined) this.#onMiss();
    return value;
  }
}

/** @param {State} state */
function standIn(state) {
  return Math.max(FIRST_STAND_IN, (state.rows(undefined).at(-1)?.id ?? 0) + 1);
}

/**
 * Others' timers end when the server says, along with whatever their handlers do.
 * @param {ChangeLog} log
 * @param {number} player
 */
function endTimers(log, player) {
  const { state } = log;
  const { components } = state.schema;
  const holder = components.find("$holder");
  for (const timer of components.all) {
    for (const { id, value: dueTick } of holder && timer.due ? state.rows(timer.due) : []) {
      if (dueTick >= state.tick || state.read(id, holder) !== player) continue;
      log.write(id, timer.due, undefined);
      log.write(id, timer, undefined);
    }
  }
}
