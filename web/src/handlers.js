import { encode } from "./encoding.js";
import { Refusal, report } from "./errors.js";
import { requireFunction } from "./listeners.js";
import { clip, REFUSAL_KINDS, Section, section } from "./sections.js";

/** @import { Call } from "./decoder.js" */
/** @import { RefusalKind, Warn } from "./errors.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Seat } from "./seat.js" */

/** @typedef {(value: any) => unknown} Handler */

const MOST_RUNNING = 1024;

/** Answers the commands that the server sends. Each gets exactly one result, whatever its handler does. */
export class Handlers {
  #warn;
  /** @type {Map<string, { handler: Handler }>} */
  #byName = new Map();
  #running = 0;

  /** @param {Warn} warn */
  constructor(warn) {
    this.#warn = warn;
  }

  /**
   * @param {string} name
   * @param {Handler} handler
   * @returns {() => void} unsubscribes
   */
  add(name, handler) {
    requireFunction(handler);
    if (this.#byName.has(name)) throw new Error(`${name} has a handler already: unsubscribe that one first`);
    const entry = { handler };
    this.#byName.set(name, entry);
    return () => {
      if (this.#byName.get(name) === entry) this.#byName.delete(name);
    };
  }

  /**
   * @param {Call} call
   * @param {Seat} seat where it came from
   */
  run(call, seat) {
    const { name } = call.command;
    const entry = this.#byName.get(name);
    if (!entry) seat.reply(plainRefusal(call, "unsupported", `the client has no handler for ${name}`));
    else if (this.#running >= MOST_RUNNING) seat.reply(plainRefusal(call, "busy", "the client is too busy"));
    else this.#answer(call, entry.handler, seat);
  }

  /**
   * @param {Call} call
   * @param {Handler} handler
   * @param {Seat} seat
   */
  async #answer(call, handler, seat) {
    const { name } = call.command;
    let result;
    this.#running++;
    try {
      result = await this.#outcome(call, handler, seat.schema);
      if (result.length > seat.schema.maxSectionBytes) throw new RangeError(`the result of ${name} is too large`);
    } catch (error) {
      report(error);
      // What went wrong is the client's own business.
      result = plainRefusal(call, "failed", `the client's handler for ${name} failed`);
    }
    this.#running--;
    seat.reply(result);
  }

  /**
   * @param {Call} call
   * @param {Handler} handler
   * @param {Schema} schema
   */
  async #outcome(call, handler, schema) {
    const { name, result } = call.command;
    try {
      const value = await handler(call.value);
      const writer = head(call).byte(0);
      if (result) writer.raw(encode(result, value, `${name}.result`, this.#warn));
      return writer.finish();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const typed = error.detailType === undefined ? undefined : schema.refusals.expect(error.detailType);
      if (!typed) return plainRefusal(call, "refused", error.reason);
      const detail = encode(typed.type, error.detail, typed.name, this.#warn);
      return refusalHead(call, "refused", error.reason).byte(1).uint(typed.index).raw(detail).finish();
    }
  }
}

/** @param {Call} call */
function head({ sequence, command }) {
  return section(Section.RESULT).uint(sequence).uint(command.index);
}

/**
 * @param {Call} call
 * @param {RefusalKind} kind
 * @param {string} reason
 */
function refusalHead(call, kind, reason) {
  const status = REFUSAL_KINDS.indexOf(kind) + 1;
  return head(call)
    .byte(status)
    .text(clip(String(reason ?? "")));
}

/**
 * @param {Call} call
 * @param {RefusalKind} kind
 * @param {string} reason
 */
function plainRefusal(call, kind, reason) {
  return refusalHead(call, kind, reason).byte(0).finish();
}
