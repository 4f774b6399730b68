/** @param {number} number */
export function whole(number) {
  return Math.round(number).toLocaleString("en");
}

/** @param {number} number @param {string} noun @param {string} [plural] */
export function count(number, noun, plural = `${noun}s`) {
  return `${whole(number)} ${number === 1 ? noun : plural}`;
}

/** @param {number} amount */
export function bytes(amount) {
  if (amount < 1000) return `${Math.round(amount)} B`;
  return amount < 1e6 ? `${(amount / 1e3).toFixed(1)} kB` : `${(amount / 1e6).toFixed(1)} MB`;
}

/** @param {number} amount */
export function millis(amount) {
  return amount < 1 ? `${Math.round(amount * 1000)} µs` : `${amount.toFixed(amount < 100 ? 1 : 0)} ms`;
}

/** @type {Map<string, string>} */
const colours = new Map();

/** Each kind that is met is a golden angle on from the last, so that the first dozen are easy to tell apart. @param {string[]} kind */
export function colourOf(kind) {
  const key = kind.join();
  const colour =
    colours.get(key) ?? `oklch(${colours.size % 3 === 2 ? 0.68 : 0.8} 0.15 ${(230 + 137.5 * colours.size) % 360})`;
  colours.set(key, colour);
  return colour;
}

export function forgetColours() {
  colours.clear();
}
