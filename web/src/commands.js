import { encode } from "./encoding.js";
import { InvalidValue, malformed, Refusal, UnknownOutcome } from "./errors.js";
import { Section, section } from "./sections.js";

/** @import { Result } from "./decoder.js" */
/** @import { Disconnected, Warn } from "./errors.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { Command, Schema } from "./schema.js" */

/**
 * @typedef {object} Request
 * @property {Command} command
 * @property {number} deadlineMs
 * @property {(value: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

const MOST_HELD = 4096;

/** The commands that this client sends, from `send` to the settling of their promises. */
export class Commands {
  /** No command times out before this. */
  nextDeadlineMs = Number.POSITIVE_INFINITY;
  #schema;
  #outbox;
  #warn;
  #sequence = 0;
  /** @type {Map<Request, Uint8Array>} outside the server's window, with their values. They have no sequence yet */
  #held = new Map();
  /** @type {Map<number, { request: Request, bytes: number }>} inside the window, timed out or not */
  #waiting = new Map();
  #waitingBytes = 0;
  /** @type {Map<number, Request>} answered by an update that the game has yet to see */
  #answered = new Map();

  /**
   * @param {Schema} schema
   * @param {Outbox} outbox
   * @param {Warn} warn
   */
  constructor(schema, outbox, warn) {
    this.#schema = schema;
    this.#outbox = outbox;
    this.#warn = warn;
  }

  /**
   * @param {string} name
   * @param {unknown} args
   * @param {number} deadlineMs
   * @returns {Promise<any>}
   */
  send(name, args, deadlineMs) {
    return new Promise((resolve, reject) => {
      const command = this.#schema.commands.find(name);
      if (!command) throw new Refusal(`the server has no command named "${name}"`, { kind: "unsupported" });
      const value = this.#encode(command, args);
      if (this.#held.size >= MOST_HELD) throw new Refusal("too many commands are waiting", { kind: "busy" });
      this.#held.set({ command, deadlineMs, resolve, reject }, value);
      this.nextDeadlineMs = Math.min(this.nextDeadlineMs, deadlineMs);
      this.#admit();
    });
  }

  /**
   * A result has arrived. The window opens at once, whenever the game may get round to it.
   * @param {Result} result
   */
  hear({ sequence, command }) {
    const waiting = this.#waiting.get(sequence);
    if (waiting === undefined) return;
    if (waiting.request.command !== command) throw malformed(`result ${sequence} is for the wrong command`);
    this.#waiting.delete(sequence);
    this.#waitingBytes -= waiting.bytes;
    this.#answered.set(sequence, waiting.request);
    this.#admit();
  }

  /** @param {Result} result */
  settle({ sequence, value, refusal }) {
    const request = this.#answered.get(sequence);
    this.#answered.delete(sequence);
    if (refusal) request?.reject(refusal);
    else request?.resolve(value);
  }

  /** @param {number} nowMs */
  expire(nowMs) {
    if (nowMs < this.nextDeadlineMs) return;
    this.nextDeadlineMs = Number.POSITIVE_INFINITY;
    for (const request of this.#unanswered()) {
      if (request.deadlineMs <= nowMs) {
        request.reject(new UnknownOutcome(`${request.command.name} got no result in time`));
        request.deadlineMs = Number.POSITIVE_INFINITY;
        this.#held.delete(request);
      }
      this.nextDeadlineMs = Math.min(this.nextDeadlineMs, request.deadlineMs);
    }
    this.#admit();
  }

  /** @param {Disconnected} cause */
  abandon(cause) {
    for (const request of [...this.#answered.values(), ...this.#unanswered()]) {
      request.reject(cutOff(request.command.name, cause));
    }
    for (const requests of [this.#held, this.#waiting, this.#answered]) requests.clear();
    this.nextDeadlineMs = Number.POSITIVE_INFINITY;
  }

  #unanswered() {
    return [...Array.from(this.#waiting.values(), (waiting) => waiting.request), ...this.#held.keys()];
  }

  /**
   * @param {Command} command
   * @param {unknown} args
   */
  #encode(command, args) {
    try {
      const value = encode(command.type, args, command.name, this.#warn);
      const bytes = head(this.#sequence + this.#held.size + 1, command).length + value.length;
      const most = this.#schema.maxSectionBytes;
      if (bytes > most) throw new InvalidValue(`${command.name} takes ${bytes} bytes, but the server allows ${most}`);
      return value;
    } catch (error) {
      throw error instanceof InvalidValue ? new Refusal(error.message, { kind: "invalid" }) : error;
    }
  }

  #admit() {
    const { maxWaitingCommands, maxSectionBytes } = this.#schema;
    for (const [request, value] of this.#held) {
      if (this.#waiting.size >= maxWaitingCommands) return;
      const writer = head(this.#sequence + 1, request.command);
      const bytes = writer.length + value.length;
      if (this.#waitingBytes + bytes > maxSectionBytes) return;
      this.#held.delete(request);
      this.#waiting.set(++this.#sequence, { request, bytes });
      this.#waitingBytes += bytes;
      this.#outbox.add(writer.raw(value).finish());
    }
  }
}

/**
 * @param {string} name
 * @param {Disconnected} cause
 */
export function cutOff(name, cause) {
  return new UnknownOutcome(`${name} got no result before the client was disconnected (${cause.reason})`, { cause });
}

/**
 * @param {number} sequence
 * @param {Command} command
 */
function head(sequence, command) {
  return section(Section.COMMAND).uint(sequence).uint(command.index);
}
