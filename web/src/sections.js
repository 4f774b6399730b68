import { Writer } from "./writer.js";

/** The kind bytes that start sections. DELTAS has none: it is any section whose first bit is 1. */
export const Section = Object.freeze({
  HELLO: 1,
  SCHEMA: 2,
  JOIN: 3,
  WELCOME: 4,
  CLOSE: 5,
  TICK: 6,
  ENTITY: 7,
  GONE: 8,
  READY: 9,
  EVENT: 10,
  COMMAND: 11,
  RESULT: 12,
  INPUT: 13,
  PING: 14,
  PONG: 15,
  ACK: 16,
  PART: 17,
  DEFLATE: 18,
  RECEIVED: 19,
  MOVED: 20,
  STEP: 21,
  APPLIED: 22,
  IDS: 23,
  PROPOSAL: 24,
  HANDLED: 25,
  FORWARD: 26,
  HOST: 27,
  BEAT: 28,
  RELAY: 29,
  KEEP: 30,
  CENTRE: 31,
  CHUNK: 32,
  DROPPED: 33,
  EDITOR: 36,
  LIST: 40,
  ROOMS: 41,
  FIND: 42,
  FOUND: 43,
  NODES: 44,
  REDIRECT: 45,
});

/** The largest message that a client may send. */
export const MESSAGE_BYTES = 16384;

/**
 * What each status of a RESULT means, from status 1 on.
 * @type {readonly import("./errors.js").RefusalKind[]}
 */
export const REFUSAL_KINDS = ["refused", "invalid", "unsupported", "failed", "busy"];

/** @param {number} kind */
export function section(kind) {
  return new Writer().byte(kind);
}

/**
 * Cuts a reason to the 1,024 code points that the protocol allows.
 * @param {string} reason
 */
export function clip(reason) {
  return [...reason.slice(0, 2048)].slice(0, 1024).join("");
}
