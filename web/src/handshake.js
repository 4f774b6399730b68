// The messages that stand alone: those that begin a session, and the one that ends it.

import { encode } from "./encoding.js";
import { Disconnected, InvalidValue, malformed, tooLarge } from "./errors.js";
import { Reader } from "./reader.js";
import { clip, MESSAGE_BYTES, Section, section } from "./sections.js";

/** @import { Warn } from "./errors.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Settings } from "./settings.js" */

const PROTOCOL_VERSION = 1;

const REASONS = new Set([
  "left",
  "kicked",
  "room-ended",
  "server-stopped",
  "replaced",
  "update-required",
  "incompatible",
  "not-found",
  "full",
  "locked",
  "refused",
  "malformed",
  "too-large",
  "too-fast",
  "too-slow",
  "timed-out",
  "connection-lost",
  "failed",
]);

/** @param {Settings} settings */
export function writeHello({ version }) {
  return section(Section.HELLO).uint(PROTOCOL_VERSION).uint(0).text(version).finish();
}

/**
 * @param {Settings} settings
 * @param {Schema} schema
 * @param {Warn} warn
 */
export function writeJoin({ credential, spectator, options }, schema, warn) {
  const writer = section(Section.JOIN).text(credential);
  writer.byte(spectator ? 1 : 0);
  if (options === undefined || schema.options === undefined) {
    if (options !== undefined) warn("the server's game takes no room options, so they are not sent");
    return writer.byte(0).finish();
  }
  try {
    writer.byte(1).raw(encode(schema.options, options, "options", warn));
  } catch (error) {
    throw error instanceof InvalidValue ? new Disconnected("incompatible", error.message) : error;
  }
  const most = Math.min(MESSAGE_BYTES, schema.maxSectionBytes);
  if (writer.length > most) throw tooLarge(`the room's options do not fit in ${most} bytes`);
  return writer.finish();
}

/** @param {Disconnected} disconnected */
export function writeClose({ reason, message }) {
  return section(Section.CLOSE).text(reason).text(clip(message)).finish();
}

/** @param {Uint8Array} message */
export function readWelcome(message) {
  return readAlone(message, Section.WELCOME, (reader) => ({ player: reader.uint(), credential: reader.text() }));
}

/** @param {Uint8Array} message */
export function readClose(message) {
  return readAlone(message, Section.CLOSE, (reader) => {
    const reason = reader.text();
    return new Disconnected(REASONS.has(reason) ? reason : "connection-lost", reader.text() || reason);
  });
}

/**
 * @template T
 * @param {Uint8Array} message
 * @param {number} kind
 * @param {(reader: Reader) => T} read
 */
export function readAlone(message, kind, read) {
  const reader = new Reader(message);
  if (reader.byte() !== kind) throw malformed(`expected a section of kind ${kind}, but got ${message[0]}`);
  const content = read(reader);
  reader.end();
  return content;
}
