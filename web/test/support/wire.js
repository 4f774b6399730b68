// The server's half of the protocol, for assembling packets by hand. It shares no code with the client:
// everything is a string of "0" and "1".

const binary = (value, width) => BigInt(value).toString(2).padStart(width, "0");
const zigzag = (value) => (BigInt(value) < 0n ? -2n * BigInt(value) - 1n : 2n * BigInt(value));

export const byte = (value) => binary(value, 8);
export const raw = (bytes) => Array.from(bytes, byte).join("");
export const pad = (bits) => bits.padEnd(Math.ceil(bits.length / 8) * 8, "0");
export const bytesOf = (bits) => Uint8Array.from(pad(bits).match(/.{8}/g) ?? [], (each) => Number.parseInt(each, 2));

export function uint(value) {
  const big = BigInt(value);
  return big < 128n ? byte(big) : byte(128n + (big % 128n)) + uint(big / 128n);
}

export function gamma(value) {
  const digits = (BigInt(value) + 1n).toString(2);
  return "0".repeat(digits.length - 1) + digits;
}

export const sint = (value) => uint(zigzag(value));
export const sgamma = (value) => gamma(zigzag(value));
export const f32 = (value) => raw(new Uint8Array(Float32Array.of(value).buffer).reverse());
export const f64 = (value) => raw(new Uint8Array(Float64Array.of(value).buffer).reverse());
export const blob = (bytes) => uint(bytes.length) + raw(bytes);
export const text = (value) => blob(Buffer.from(value));
export const list = (items) => uint(items.length) + items.join("");
export const maybe = (item) => (item === undefined ? byte(0) : byte(1) + item);
export const hunk = (kept, changed, removed, inserted) => [kept, changed, removed, inserted].map(gamma).join("");

export const T = {
  bool: byte(0),
  int: (min = -(2 ** 31), max = 2 ** 31 - 1) => byte(1) + sint(min) + sint(max),
  long: (min = -(2n ** 63n), max = 2n ** 63n - 1n) => byte(2) + sint(min) + sint(max),
  float: (step = 0, min = -Infinity, max = Infinity) => byte(3) + f64(step) + f64(min) + f64(max),
  double: (step = 0, min = -Infinity, max = Infinity) => byte(4) + f64(step) + f64(min) + f64(max),
  angle: (steps = 360, turn = 360) => byte(5) + uint(steps) + f64(turn),
  enum: (...constants) => byte(6) + list(constants.map(text)),
  string: (most = 1e6) => byte(7) + uint(most),
  bytes: (most = 1e6) => byte(8) + uint(most),
  entity: byte(9),
  player: byte(10),
  optional: (item) => byte(11) + item,
  list: (item, most = 1e6) => byte(12) + uint(most) + item,
  set: (item, most = 1e6) => byte(13) + uint(most) + item,
  map: (key, value, most = 1e6) => byte(14) + uint(most) + key + value,
  record: (fields, buttons = []) =>
    byte(15) + list(Object.entries(fields).map(([name, type]) => text(name) + byte(+buttons.includes(name)) + type)),
};

/**
 * Components are `[name, type, { smoothed, rewindable, period, flags }]`, commands `[name, type, result]`, and the rest
 * `[name, type]`. `predicted` and `emitted` list names, and a grid is `[name, bits, x, y, z]`.
 */
export function schema(game) {
  const { maxSection = 1e6, maxCommands = 64, inputTimeoutMs = 1000, idleTimeoutMs = 30_000 } = game;
  const { tickRate = 20, sendEvery = 1, components = [], location = [], commands = [] } = game;
  const message = (name, type) =>
    text(name) + byte((game.predicted?.includes(name) ? 1 : 0) + (game.emitted?.includes(name) ? 2 : 0)) + type;
  const named = (entries = []) => list(entries.map(([name, type]) => message(name, type)));
  const component = ([name, type, { smoothed = false, rewindable = false, period = sendEvery, flags = 0 } = {}]) =>
    text(name) + byte(smoothed + 2 * rewindable + flags) + uint(period) + type;
  return [
    byte(2) + list([]),
    ...[maxSection, maxCommands, inputTimeoutMs, idleTimeoutMs].map(uint),
    text("test") + uint(tickRate) + uint(sendEvery),
    list(components.map(component)) + list(location.map(text)),
    list(commands.map(([name, type, result]) => message(name, type) + maybe(result))),
    ...[game.inputs, game.events, game.refusals].map(named),
    maybe(game.options),
    maybe(game.joinOptions),
    ...(game.grids ?? []).map(([name, ...layout]) => text(name) + layout.map(uint).join("")),
  ].join("");
}

export const join = ({ credential = "", flags = 0, ticket = "", awaited = [], options, joinOptions } = {}) =>
  byte(3) +
  text(credential) +
  byte(flags) +
  text(ticket) +
  list(awaited.map(uint)) +
  maybe(options) +
  maybe(joinOptions);
export const welcome = (player, credential, ticket = "first", handled = 0) =>
  byte(4) + uint(player) + text(credential) + text(ticket) + uint(handled);
export const close = (reason, message) => byte(5) + text(reason) + text(message);
export const tick = (ticks) => byte(6) + uint(ticks);
export const entity = (id, ...changes) => byte(7) + uint(id) + list(changes);
export const gone = (id) => byte(8) + uint(id);
export const READY = byte(9);
export const event = (index, value) => byte(10) + uint(index) + value;
export const command = (sequence, index, value) => byte(11) + uint(sequence) + uint(index) + value;
export const result = (sequence, index, status, rest = "") =>
  byte(12) + uint(sequence) + uint(index) + byte(status) + rest;
export const input = (index, value) => byte(13) + uint(index) + value;
export const ping = (id) => byte(14) + uint(id);
export const pong = (id, heldMicros) => byte(15) + uint(id) + uint(heldMicros);
export const ack = (total) => byte(16) + uint(total);
export const part = (total, bytes) => byte(17) + uint(total) + blob(bytes);
export const deflate = (length, bytes) => byte(18) + uint(length) + raw(bytes);
export const received = (sequence) => byte(19) + uint(sequence);
export const moved = (room, complete, ...results) => byte(20) + text(room) + byte(+complete) + results.join("");
export const seen = (updateTick, renderTick) => uint(updateTick) + sint(Math.round(256 * (renderTick - updateTick)));
export const claim = (...ids) => list(ids.map(uint));
export const step = (intent = claim()) => byte(21) + intent;
export const applied = (steps, commands = 0) => byte(22) + uint(steps) + uint(commands);
export const ids = (first, count) => byte(23) + uint(first) + uint(count);
export const proposal = (...groups) => byte(24) + list(groups);
export const handled = (proposals) => byte(25) + uint(proposals);
export const forward = (sender, target, call, index, value) =>
  byte(26) + [sender, target, call, index].map(uint).join("") + value;
export const HOST = byte(27);
export const BEAT = byte(28);
export const relay = (player, index, value) => byte(29) + uint(player) + uint(index) + value;

export const unset = (component) => uint(4 * component);
export const whole = (component, value, tail = "") => uint(4 * component + 1) + value + tail;
export const patch = (component, delta, tail = "") => uint(4 * component + 2) + pad(delta) + tail;
