/**
 * @typedef {object} JoinOptions
 * @property {string} [version] the game's version, which the server may turn down
 * @property {string} [credential] from an earlier `client.credential`, to return as the same player
 * @property {boolean} [spectator]
 * @property {unknown} [options] for the room, should this join create it
 * @property {number} [timeoutMs] how long joining may go without progress
 * @property {number} [commandTimeoutMs] how long `send` waits for a result
 * @property {number} [maxMessageBytes] the most that a message, a section in parts or inflated data may hold
 * @property {AbortSignal} [signal] gives up joining
 */

/** @typedef {ReturnType<typeof settingsFrom>} Settings */

/** @param {JoinOptions} given */
export function settingsFrom({
  version = "",
  credential = "",
  spectator = false,
  options,
  timeoutMs = 10_000,
  commandTimeoutMs = 10_000,
  maxMessageBytes = 64 * 1024 * 1024,
  signal,
  ...unknown
}) {
  // A misspelt "credential" would otherwise make a returning player a new one, in silence.
  const [stray] = Object.keys(unknown);
  if (stray !== undefined) throw new TypeError(`join has no option "${stray}": a room's own go inside "options"`);
  return {
    version: String(version),
    // Null is what `localStorage` gives a first-time visitor.
    credential: checkCredential(credential ?? ""),
    spectator,
    signal,
    options: options ?? undefined,
    timeoutMs: positive("timeoutMs", timeoutMs),
    commandTimeoutMs: positive("commandTimeoutMs", commandTimeoutMs),
    maxMessageBytes: positive("maxMessageBytes", maxMessageBytes),
  };
}

/**
 * @param {string} name
 * @param {number} value
 */
export function positive(name, value) {
  if (typeof value !== "number" || !(value > 0)) throw new RangeError(`${name} must be above 0, not ${value}`);
  return value;
}

/** @param {unknown} credential */
function checkCredential(credential) {
  if (typeof credential === "string" && /^(.{22,256})?$/su.test(credential)) return credential;
  throw new RangeError("a credential has 22 to 256 characters: give an earlier client.credential, or none");
}
