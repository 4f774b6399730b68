import { Address } from "./address.js";
import { Disconnected, malformed } from "./errors.js";
import { inflate } from "./inflate.js";
import { Inquiry } from "./inquiry.js";
import { Journey } from "./journey.js";
import { settingsFrom } from "./settings.js";

/** @import { Client } from "./client.js" */
/** @import { RoomList } from "./finding.js" */
/** @import { Host, Listener, Socket } from "./journey.js" */
/** @import { JoinOptions, Settings } from "./settings.js" */

// `setTimeout` fires at once if given more.
const LONGEST_DELAY_MS = 2 ** 31 - 1;
const MOST_UNSENT_BYTES = 64 * 1024 * 1024;

/**
 * Joins a room.
 * @param {string | URL} url such as "ws://localhost:7470/plaza/lobby", or "/plaza/lobby" in a page. With `match`,
 *   `createPrivate` or `code` it ends with the game
 * @param {JoinOptions} [options]
 * @returns {Promise<Client>} resolves once the first view is whole; rejects with a `Disconnected`
 */
export async function join(url, options = {}) {
  const settings = settingsFrom(options);
  const address = settings.find ? new Address(url).ofGame() : new Address(url);
  return drive(
    settings,
    (host) => new Journey(host, address, settings),
    (journey) => journey.joined,
  );
}

/**
 * Lists a game's open rooms, or those that `match`.
 * @param {string | URL} url such as "ws://localhost:7470/plaza", or "/plaza" in a page
 * @param {Omit<JoinOptions, "createPrivate" | "code">} [options]
 * @returns {Promise<RoomList>} rejects with a `Disconnected`
 */
export async function listRooms(url, options = {}) {
  const settings = settingsFrom(options);
  if (settings.find && options.match === undefined) {
    throw new TypeError('private rooms are never listed; leave out "createPrivate" and "code"');
  }
  const address = new Address(url).ofGame();
  return drive(
    settings,
    (host) => new Inquiry(host, address, settings),
    (inquiry) => inquiry.answered,
  );
}

/**
 * Gives a task real sockets and time, and closes it if the signal comes before its outcome.
 * @template {Journey | Inquiry} Task
 * @template T
 * @param {Settings} settings
 * @param {(host: Host) => Task} start
 * @param {(task: Task) => Promise<T>} outcome
 */
async function drive({ signal }, start, outcome) {
  const aborted = () => new Disconnected("left", "joining was aborted", { cause: signal?.reason });
  if (signal?.aborted) throw aborted();

  const wakeAt = alarm(() => task.poll());
  /** @type {Task} */
  const task = start({ nowMs: () => performance.now(), random: Math.random, connect, wakeAt, inflate });
  const abort = () => task.close(aborted());
  signal?.addEventListener("abort", abort);
  try {
    return await outcome(task);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * @param {URL} address
 * @param {Listener} session
 * @returns {Socket}
 */
function connect(address, session) {
  const socket = new WebSocket(address);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => session.open();
  socket.onmessage = ({ data }) => {
    if (typeof data === "string") session.close(malformed("the server sent text, not bytes"));
    else session.receive(new Uint8Array(data));
    // A server that talks but does not listen never times out, and a socket's buffer has no bound of its own.
    if (socket.bufferedAmount > MOST_UNSENT_BYTES) {
      session.close(new Disconnected("too-slow", "the server has stopped reading"));
    }
  };
  socket.onerror = () => session.lost(`the connection to ${address.host} failed`);
  socket.onclose = () => session.lost(`the connection to ${address.host} closed`);
  return {
    send: (message) => {
      if (socket.readyState === WebSocket.OPEN) socket.send(message);
    },
    close: () => socket.close(),
  };
}

/**
 * One timer, which is moved only to an earlier time: waking too soon is harmless, and cheaper than a new timer
 * for every frame and message.
 *
 * In a tab that has been hidden for long, Chrome runs a chain of timers only once a minute. So a timer that the last
 * one set is set anew at the next call from outside, such as a socket's.
 * @param {() => void} ring
 * @returns {(atMs: number) => void}
 */
function alarm(ring) {
  const never = Number.POSITIVE_INFINITY;
  let setForMs = never;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let ringing = false;
  let chained = false;
  const fire = () => {
    setForMs = never;
    ringing = true;
    try {
      ring();
    } finally {
      ringing = false;
    }
  };
  return (atMs) => {
    if (atMs >= setForMs && atMs !== never && (ringing || !chained)) return;
    clearTimeout(timer);
    chained = ringing;
    setForMs = atMs;
    if (atMs === never) return;
    timer = setTimeout(fire, Math.min(Math.max(0, Math.ceil(atMs - performance.now())), LONGEST_DELAY_MS));
  };
}
