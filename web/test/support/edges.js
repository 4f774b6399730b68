// For trying a limit at its figure and one past it.

import { expect, onTestFinished, test, vi } from "vitest";
import { Link, settled } from "./link.js";
import { LONG } from "./long.js";
import * as w from "./wire.js";

export const MIB = 2 ** 20;

/** For what takes too long for every run. */
export const longTest = (name, body) => test.runIf(LONG)(name, body, 900_000);

const tryEdge = (declare) => (name, figure, pastIt, attempt) =>
  declare(name, async () => {
    await attempt(figure);
    let failure;
    try {
      await attempt(figure + 1);
    } catch (error) {
      failure = error;
    }
    expect(failure).toMatchObject(pastIt);
  });

/** A test that the attempt comes to no harm at the figure, and fails as described one past it. */
export const edge = tryEdge(test);
export const longEdge = tryEdge(longTest);

const saying = (words) => ({ message: expect.stringContaining(words) });
export const closes = (reason, words) => ({ name: "Disconnected", reason, ...saying(words) });
export const refuses = (kind, words) => ({ name: "Refusal", kind, ...saying(words) });
export const throws = (words, name = "RangeError") => ({ name, ...saying(words) });

/** A message of one section, many times over. */
export const repeated = (section, count) => Buffer.concat(Array(count).fill(w.bytesOf(section)));

/** A message of bits, and of bytes that are too many to spell as bits. */
export const joinedUp = (...parts) => Buffer.concat(parts.map((part) => (part.buffer ? part : w.bytesOf(part))));

/** Throws why the client ends, if these messages end it. */
export async function hear(link, ...messages) {
  for (const message of messages) await link.session.receive(joinedUp(message));
  if (link.journey.ended) throw link.journey.ended;
}

/** Throws why a client does not take the game's schema. */
export const meet = (game) => hear(new Link(), w.schema(game));

/** Throws what a promise is rejected with, if that takes no time. */
export async function unlessRefused(promise) {
  promise.catch(() => {});
  await settled();
  return Promise.race([promise, undefined]);
}

/** Runs the action, and throws what the client reports on the console meanwhile. */
export async function unlessReported(action) {
  const reported = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => reported.mockRestore());
  await action();
  await settled();
  if (reported.mock.lastCall) throw reported.mock.lastCall[0];
}

/** Lets the client send for a while, and gives the bytes that it sent. */
export function bytesSentIn(link, ms) {
  link.pass(ms);
  return link.sent.splice(0).reduce((sum, { bytes }) => sum + bytes.length, 0);
}
