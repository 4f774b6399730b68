import { cutOff } from "./commands.js";
import { Disconnected } from "./errors.js";
import { callSafely } from "./listeners.js";
import { positive } from "./settings.js";
import { World } from "./world.js";

/** @import { Callback, Listeners } from "./listeners.js" */
/** @import { Seat } from "./seat.js" */
/** @import { Session } from "./session.js" */

/** A player in a room, as `join` gives it. Each `on...` method returns a function that unsubscribes. */
export class Client {
  #session;
  #seat;

  /**
   * @param {Session} session
   * @param {Seat} seat
   */
  constructor(session, seat) {
    this.#session = session;
    this.#seat = seat;
    const roomTimeMs = () => this.serverTimeMs;
    /** @readonly */
    this.player = seat.player;
    /**
     * The newest confirmed state.
     * @readonly
     */
    this.replica = new World(seat.schema, seat.delivery.store, false, roomTimeMs);
    /**
     * What to draw: the replica, with smoothed components interpolated.
     * @readonly
     */
    this.world = new World(seat.schema, seat.delivery.store, true, roomTimeMs);
  }

  /** Whoever joins with this secret is this player. It is a getter so that logging a client does not show it. */
  get credential() {
    return this.#seat.credential;
  }

  /** This player's avatar, or 0. */
  get avatar() {
    return this.replica.avatar(this.player);
  }

  /** The latest measurement, or 0 before the first. */
  get roundTripMs() {
    return this.#seat.clock.roundTripMs;
  }

  /**
   * The room's clock, now.
   * @returns {number}
   */
  get serverTimeMs() {
    return this.#seat.clock.roomTimeMs(this.#session.host.nowMs());
  }

  get connected() {
    return !this.#session.ended;
  }

  /**
   * Also calls back at once for each entity that has the component already.
   * @param {string} name
   * @param {(entity: number, value: any) => unknown} callback
   */
  onAdded(name, callback) {
    const unsubscribe = this.#onState(this.#seat.delivery.added, name, callback);
    this.replica.each(name, (entity, value) => callSafely(callback, entity, value));
    return unsubscribe;
  }

  /**
   * @param {string} name
   * @param {(entity: number, value: any, before: any) => unknown} callback
   */
  onChanged(name, callback) {
    return this.#onState(this.#seat.delivery.changed, name, callback);
  }

  /**
   * Calls back when an entity loses the component, or leaves the view with it.
   * @param {string} name
   * @param {(entity: number, last: any) => unknown} callback
   */
  onRemoved(name, callback) {
    return this.#onState(this.#seat.delivery.removed, name, callback);
  }

  /**
   * @param {string} name
   * @param {(value: any) => unknown} callback
   */
  onEvent(name, callback) {
    return this.#seat.delivery.events.add(this.#seat.schema.events.expect(name)?.index, callback);
  }

  /**
   * Answers a command from the server with what the handler returns. Throwing a `Refusal` refuses it.
   * @param {string} name
   * @param {(value: any) => unknown} handler may be asynchronous
   */
  onCommand(name, handler) {
    return this.#seat.handlers.add(name, handler);
  }

  /**
   * Calls back at once if the client has closed already.
   * @param {(disconnected: Disconnected) => unknown} callback
   */
  onClose(callback) {
    const { closings, closed } = this.#seat.delivery;
    const unsubscribe = closings.add(0, callback);
    if (closed) callSafely(callback, closed);
    return unsubscribe;
  }

  /**
   * @param {string} name
   * @param {unknown} [args]
   * @param {{ timeoutMs?: number }} [options]
   * @returns {Promise<any>} the result; rejects with a `Refusal` or an `UnknownOutcome`
   */
  send(name, args, { timeoutMs = this.#session.settings.commandTimeoutMs } = {}) {
    const session = this.#session;
    const deadlineMs = session.host.nowMs() + positive("timeoutMs", timeoutMs);
    if (session.ended) return Promise.reject(cutOff(name, session.ended));
    const result = this.#seat.commands.send(name, args, deadlineMs);
    session.flush();
    return result;
  }

  /**
   * Gives the current value of an input. Call it every frame: the server drops an input that is not renewed.
   * @param {string} name
   * @param {unknown} value
   * @throws {RangeError} if the value does not fit the server's type
   */
  input(name, value) {
    this.#seat.uplink.inputs.give(name, value, this.#session.host.nowMs());
    this.#session.flush();
  }

  /** Applies what has arrived, runs callbacks, settles promises and advances interpolation. Call it once a frame. */
  update() {
    this.#seat.delivery.update(this.#session.host.nowMs());
    this.#session.flush();
  }

  leave() {
    this.#session.close(new Disconnected("left"));
  }

  /**
   * @param {Listeners} listeners
   * @param {string} name
   * @param {Callback} callback
   * @returns {() => void}
   */
  #onState(listeners, name, callback) {
    // One added inside a callback can already see this update's state, and must not hear of it a second time.
    return listeners.add(this.#seat.schema.components.expect(name)?.index, callback, this.#seat.delivery.applied);
  }
}
