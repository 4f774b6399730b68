import { Client } from "./client.js";
import { Disconnected, tooLarge, warnOnce } from "./errors.js";
import { readAlone, readClose, readWelcome, writeClose, writeHello, writeJoin } from "./handshake.js";
import { Inbox } from "./inbox.js";
import { readSchema } from "./schema.js";
import { Seat } from "./seat.js";
import { Section } from "./sections.js";

/** @import { Update } from "./decoder.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Settings } from "./settings.js" */

/**
 * All that a session needs from outside.
 * @typedef {object} Host
 * @property {() => number} nowMs a clock that never runs backwards
 * @property {(message: Uint8Array<ArrayBuffer>) => void} send
 * @property {() => void} close
 * @property {(atMs: number) => void} wakeAt asks for `poll` by then, from a task of its own; never, if infinite
 * @property {(bytes: Uint8Array, length: number) => Promise<Uint8Array>} inflate
 */

const LEAST_BACKLOG_BYTES = 16 * 1024 * 1024;
const STALL_MS = 250;

/** The protocol from HELLO to CLOSE. It owns no socket, timer or clock, so it runs as well in virtual time. */
export class Session {
  /** @type {Promise<Client>} */
  joined;
  /** @type {Disconnected | undefined} */
  ended;
  /** @type {(client: Client) => void} */
  #resolve = () => {};
  /** @type {(error: Disconnected) => void} */
  #reject = () => {};
  #warn = warnOnce();
  #inbox;
  #opened = false;
  /** @type {Schema | undefined} */
  #schema;
  /** @type {Seat | undefined} */
  #seat;
  /** When to give up: for lack of progress while joining, and of any message after that. */
  #deadlineMs;
  #reprieved = false;

  /**
   * @param {Host} host
   * @param {Settings} settings
   */
  constructor(host, settings) {
    this.host = host;
    this.settings = settings;
    this.#inbox = new Inbox(Math.max(this.settings.maxMessageBytes, LEAST_BACKLOG_BYTES));
    this.#deadlineMs = host.nowMs() + this.settings.timeoutMs;
    this.joined = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    host.wakeAt(this.#deadlineMs);
  }

  /** The link is up. */
  open() {
    this.#step(() => {
      this.#opened = true;
      this.#extend(this.settings.timeoutMs);
      this.host.send(writeHello(this.settings));
    });
  }

  /**
   * @param {Uint8Array} message
   * @returns {Promise<void> | undefined} a promise only if the message has to wait for inflating
   */
  receive(message) {
    const arrivalMs = this.host.nowMs();
    this.#step(() => {
      const { length } = message;
      if (length > this.settings.maxMessageBytes) throw tooLarge(`a message of ${length} bytes passes maxMessageBytes`);
      if (this.#seat?.delivery.ready) this.#extend(this.#seat.schema.idleTimeoutMs);
      this.#inbox.add(length, () => this.#step(() => this.#handle(message, arrivalMs)));
    });
    return this.#inbox.busy;
  }

  /**
   * The link is down. What came before still counts, for it may end in a CLOSE that gives the reason.
   * @param {string} message
   */
  lost(message) {
    const end = () => this.#endByPeer(new Disconnected("connection-lost", message));
    this.#step(() => this.#inbox.add(0, () => this.#step(end)));
  }

  /** Does what has fallen due. It is harmless at other times. */
  poll() {
    const nowMs = this.host.nowMs();
    if (nowMs > this.#deadlineMs + STALL_MS && !this.#reprieved) {
      // So late a timer means that this side was stalled, and messages may be queued behind it.
      this.#deadlineMs = nowMs + STALL_MS;
      this.#reprieved = true;
    } else if (nowMs >= this.#deadlineMs) {
      const message = this.#seat?.delivery.ready ? "the server fell silent" : "joining made no progress";
      this.close(new Disconnected("timed-out", message));
    }
    this.#seat?.delivery.poll(nowMs);
    this.flush();
  }

  /** Sends what may go now, and asks to be woken for the rest. It runs none of the game's callbacks. */
  flush() {
    const never = Number.POSITIVE_INFINITY;
    let dueMs = this.#seat?.delivery.dueMs ?? never;
    if (!this.ended) {
      this.#seat?.uplink.flush(this.host.nowMs());
      dueMs = Math.min(dueMs, this.#deadlineMs, this.#seat?.uplink.dueMs ?? never);
    }
    this.host.wakeAt(dueMs);
  }

  /**
   * Ends the session from this side, telling the server why.
   * @param {Disconnected} reason
   */
  close(reason) {
    if (this.ended) return;
    if (this.#opened) this.host.send(writeClose(reason));
    this.#end(reason);
    this.flush();
  }

  /**
   * Runs work caused by the link, so that any error in it ends the session with a typed reason.
   * @param {() => Promise<void> | void} work
   */
  #step(work) {
    if (this.ended) return;
    let running;
    try {
      running = work();
    } catch (error) {
      this.#fail(error);
    }
    this.flush();
    return running;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.close(error instanceof Disconnected ? error : new Disconnected("failed", String(error), { cause: error }));
  }

  /**
   * @param {Uint8Array} message
   * @param {number} arrivalMs
   */
  #handle(message, arrivalMs) {
    if (message[0] === Section.CLOSE) return this.#endByPeer(readClose(message));
    if (this.#seat) return this.#decode(this.#seat, message, arrivalMs);
    this.#extend(this.settings.timeoutMs);
    if (this.#schema) {
      this.#seat = new Seat(this, this.#schema, readWelcome(message), this.#warn);
    } else {
      this.#schema = readAlone(message, Section.SCHEMA, (reader) => readSchema(reader, this.#warn));
      this.host.send(writeJoin(this.settings, this.#schema, this.#warn));
    }
  }

  /**
   * @param {Seat} seat
   * @param {Uint8Array} message
   * @param {number} arrivalMs
   */
  #decode(seat, message, arrivalMs) {
    const update = seat.decoder.decode(message);
    if (!update.deflated) return this.#accept(seat, update, message.length, arrivalMs);
    return this.host.inflate(update.deflated.bytes, update.deflated.length).then(
      (inflated) =>
        this.#step(() => {
          seat.decoder.finish(update, inflated);
          this.#accept(seat, update, message.length, arrivalMs);
        }),
      (error) => this.#fail(error),
    );
  }

  /**
   * @param {Seat} seat
   * @param {Update} update
   * @param {number} bytes
   * @param {number} arrivalMs
   */
  #accept(seat, update, bytes, arrivalMs) {
    const nowMs = this.host.nowMs();
    const joining = !seat.delivery.ready;
    seat.accept(update, bytes, arrivalMs, nowMs);
    if (!joining) {
      seat.delivery.arrive(nowMs);
    } else if (update.ready) {
      this.#extend(seat.schema.idleTimeoutMs);
      this.#resolve(new Client(this, seat));
    } else if (update.loading) {
      this.#extend(this.settings.timeoutMs);
    }
  }

  /** @param {number} timeoutMs */
  #extend(timeoutMs) {
    this.#deadlineMs = this.host.nowMs() + timeoutMs;
    this.#reprieved = false;
  }

  /** @param {Disconnected} reason */
  #endByPeer(reason) {
    this.#end(reason);
    this.#seat?.delivery.arrive(this.host.nowMs());
  }

  /** @param {Disconnected} reason */
  #end(reason) {
    this.ended = reason;
    this.host.close();
    if (this.#seat?.delivery.ready) this.#seat.delivery.close(reason);
    else this.#reject(reason);
  }
}
