/** The link to the room has ended, or could not be made. */
export class Disconnected extends Error {
  /**
   * @param {string} reason one of the protocol's reasons for closing, such as "full"
   * @param {string} [message]
   * @param {ErrorOptions} [options]
   */
  constructor(reason, message, options) {
    super(message || reason, options);
    this.name = "Disconnected";
    /**
     * One of the protocol's reasons for closing. More may be added.
     * @readonly
     */
    this.reason = reason;
  }
}

/** @typedef {"refused" | "invalid" | "unsupported" | "failed" | "busy"} RefusalKind */

/** A command was turned down, and had no effect. Throw one from an `onCommand` handler to refuse the server. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {{ kind?: RefusalKind, detailType?: string, detail?: any }} [options] `detailType` names one of the
   *   game's refusal types, and `detail` is a value of it
   */
  constructor(reason, { kind = "refused", detailType, detail } = {}) {
    super(reason);
    this.name = "Refusal";
    /**
     * Whether the game said no, which is "refused", or what else stood in the way.
     * @readonly
     */
    this.kind = kind;
    /**
     * Why, in words that are fit to show to a player, as text.
     * @readonly
     */
    this.reason = reason;
    /**
     * The name of the detail's type, if there is a detail.
     * @readonly
     */
    this.detailType = detailType;
    /**
     * What the game gave with a typed refusal.
     * @readonly
     */
    this.detail = detail;
  }
}

/** No result came, through a timeout or a disconnect. The command may or may not have been applied. */
export class UnknownOutcome extends Error {
  /**
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(message, options) {
    super(message, options);
    this.name = "UnknownOutcome";
  }
}

/** A value given for sending does not fit the server's type. */
export class InvalidValue extends RangeError {}

/** Told apart because it is what a newer client meets on an older server, and so need not be a mistake. */
export class UnknownConstant extends InvalidValue {}

/** A rule has written to an entity, or updated a component, that is not there. */
export class Missing extends RangeError {}

/** @param {string} message */
export function malformed(message) {
  return new Disconnected("malformed", message);
}

/** @param {string} message */
export function tooLarge(message) {
  return new Disconnected("too-large", message);
}

/** @param {unknown} error from work on a connection, which it ends */
export function asDisconnected(error) {
  return error instanceof Disconnected ? error : new Disconnected("failed", String(error), { cause: error });
}

/** @param {Disconnected} ended why the client can send nothing more */
export function notConnected(ended) {
  return new Refusal(`the client is not connected: ${ended.message}`);
}

/**
 * Shows an error from the game's own code without letting it unwind ours.
 * @param {unknown} error
 */
export function report(error) {
  if (typeof reportError === "function") reportError(error);
  else console.error(error);
}

/** @typedef {(message: string) => void} Warn */

const MOST_WARNINGS = 1000;

/** @returns {Warn} a console warning that says each thing once, since most come from a render loop */
export function warnOnce() {
  const said = new Set();
  return (message) => {
    if (said.has(message) || said.size >= MOST_WARNINGS) return;
    said.add(message);
    console.warn(`Sameworld: ${message}`);
  };
}
