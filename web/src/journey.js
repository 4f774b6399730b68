import { Backoff } from "./backoff.js";
import { Client } from "./client.js";
import { Commands } from "./commands.js";
import { Delivery } from "./delivery.js";
import { Edits } from "./edits.js";
import { Disconnected, warnOnce } from "./errors.js";
import { failOnce } from "./failures.js";
import { Identity } from "./identity.js";
import { Nodes } from "./nodes.js";
import { Session } from "./session.js";
import { Twins } from "./twins.js";

/** @import { Address } from "./address.js" */
/** @import { Moved, Welcome } from "./handshake.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Settings } from "./settings.js" */

/**
 * All that a journey needs from outside.
 * @typedef {object} Host
 * @property {() => number} nowMs a clock that never runs backwards
 * @property {() => number} random from 0 to below 1
 * @property {(url: URL, session: Listener) => Socket} connect tells the session what happens, but only after returning
 * @property {(atMs: number) => void} wakeAt asks for `poll` by then, from a task of its own; never, if infinite
 * @property {(bytes: Uint8Array, length: number) => Promise<Uint8Array>} inflate
 */

/** @typedef {{ send(message: Uint8Array<ArrayBuffer>): void, close(): void }} Socket */

/** @typedef {Pick<Session, "open" | "lost" | "close"> & { receive(message: Uint8Array): unknown }} Listener */

/** @typedef {{ ticket: string, room: string, player: number }} Login one stay in one room: one object, however long */

const NEVER = Number.POSITIVE_INFINITY;
const WORTH_RETRYING = new Set(["connection-lost", "timed-out", "server-stopped", "unavailable", "address-limit"]);

/**
 * A client from `join` to its end, through any number of connections and rooms. It owns no socket, timer or clock, so
 * it runs as well in virtual time.
 */
export class Journey {
  /** @type {Promise<Client>} */
  joined;
  /** @type {Disconnected | undefined} */
  ended;
  /** @type {Login | undefined} what the next connection asks to resume */
  login;
  warn = warnOnce();
  failed = failOnce();
  nodes = new Nodes();
  twins = new Twins(this.warn);
  /** @type {Commands} */
  commands = new Commands((settle) => this.delivery.post(settle), this.warn);
  /** @type {Delivery} */
  delivery = new Delivery(this.commands, this.warn);
  /** @type {Edits} */
  edits = new Edits(this);
  /** @type {(client: Client) => void} */
  #resolve = () => {};
  /** @type {(error: Disconnected) => void} */
  #reject = () => {};
  #address;
  /** @type {Session | undefined} */
  #session;
  /** @type {Backoff | undefined} from leaving a room to having the next first view */
  #backoff;
  #retryMs = NEVER;
  #dropped = false;
  #movedSinceWelcome = false;

  /**
   * @param {Host} host
   * @param {Address} address
   * @param {Settings} settings
   */
  constructor(host, address, settings) {
    this.host = host;
    this.settings = settings;
    this.identity = new Identity(settings, address);
    this.#address = address;
    this.find = settings.find;
    this.joined = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.#connect();
  }

  /** Does what has fallen due. It is harmless at other times. */
  poll() {
    if (this.host.nowMs() >= this.#retryMs) this.#connect();
    this.#session?.poll();
    this.delivery.poll(this.host.nowMs());
    this.flush();
  }

  /** Sends what may go now, and asks to be woken for the rest. It runs none of the game's callbacks. */
  flush() {
    this.#session?.flush();
    this.host.wakeAt(Math.min(this.delivery.dueMs, this.#retryMs, this.#session?.dueMs ?? NEVER));
  }

  /**
   * Ends for good, from this side.
   * @param {Disconnected} reason one that is not worth retrying
   */
  close(reason) {
    if (this.#session) this.#session.close(reason);
    else if (!this.ended) this.#end(reason);
    this.flush();
  }

  /** @param {string} room the one to come back to from now on, with no more searching */
  found(room) {
    this.find = undefined;
    this.#address = this.#address.of(room);
  }

  /**
   * @param {Welcome} welcome
   * @param {string} presented the credential in JOIN
   * @returns {Login}
   */
  welcomed({ player, credential, ticket }, presented) {
    this.#movedSinceWelcome = false;
    this.identity.keep(presented, credential);
    if (this.login?.ticket !== ticket || this.login.player !== player) {
      this.login = { ticket, player, room: this.#address.room };
    }
    return this.login;
  }

  /** @param {Seat} seat whose first view has just become whole */
  arrived(seat) {
    const first = !this.delivery.ready;
    this.#backoff = undefined;
    this.nodes.arrived();
    this.#dropped = false;
    this.delivery.show(seat, this.host.nowMs());
    if (first) this.#resolve(new Client(this));
  }

  /** @param {Disconnected} reason why the session has ended */
  disconnected(reason) {
    const backoff = this.#detach();
    const { reconnectForMs } = this.settings;
    if (!this.delivery.ready || !WORTH_RETRYING.has(reason.reason) || backoff.lasted(reconnectForMs)) {
      this.#end(reason);
      return;
    }
    if (!this.#dropped) this.delivery.drop(reason);
    this.#dropped = true;
    this.#retryMs = backoff.nextMs(reconnectForMs);
    if (this.nodes.failed()) this.#retryMs = Math.min(this.#retryMs, backoff.soonMs());
  }

  /** @param {Moved} moved what ended the session */
  moved({ room, complete, results }) {
    const backoff = this.#detach();
    for (const result of results) this.delivery.post(() => this.commands.settle(result));
    this.commands.endLogin(complete);
    this.login = undefined;
    this.found(room);
    // Moves are followed even with reconnecting off, but not round a ring of rooms for ever.
    const limitMs = Math.max(this.settings.reconnectForMs, this.settings.timeoutMs);
    const again = this.#movedSinceWelcome;
    this.#movedSinceWelcome = true;
    if (!again) this.#connect();
    else if (backoff.lasted(limitMs)) this.#end(new Disconnected("timed-out", "each room sent the player to another"));
    else this.#retryMs = backoff.nextMs(limitMs);
  }

  /** Nothing but the address changes: the ticket and the commands go along. */
  redirected() {
    this.#connect();
  }

  #connect() {
    this.#retryMs = NEVER;
    this.#session = new Session(this);
    this.#session.dial(this.#address);
  }

  #detach() {
    this.#session = undefined;
    this.commands.detach();
    this.#backoff ??= new Backoff(this.host);
    return this.#backoff;
  }

  /** @param {Disconnected} reason */
  #end(reason) {
    this.ended = reason;
    this.#retryMs = NEVER;
    if (this.delivery.ready) this.delivery.close(reason);
    else this.#reject(reason);
  }
}
