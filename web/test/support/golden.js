import { readFileSync } from "node:fs";

export const unhex = (text) => new Uint8Array(Buffer.from(text, "hex"));
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

/** For the two fields of the sessions' game that JSON cannot hold. */
export function given(value, name) {
  if (name === "large") return BigInt(value);
  if (name === "bytes") return unhex(value);
  return value?.constructor === Object ? mapValues(value, given) : value;
}

export function stepsOf(name) {
  const lines = readFileSync(new URL(`../../../golden/${name}.jsonl`, import.meta.url), "utf8").trim();
  return lines.split("\n").map((line) => JSON.parse(line));
}

/** Of the game in prediction.jsonl. */
export const TWINS = {
  Walk(tx, player, { dx, toss }) {
    const at = tx.update(tx.avatar(player), "Spot", ({ x, y }) => ({ x: x + 4.321 * dx * tx.seconds, y }));
    if (toss) tx.spawn({ Flag: { text: "tossed" }, Spot: at });
  },
  Mark: (tx, player, { target, text }) => tx.spawn({ Flag: { text }, Spot: tx.seenBy(player).get(target, "Spot") }),
  Blink: (tx, player, { x }) => tx.teleport(tx.avatar(player), { Spot: { x, y: 0 } }),
};
