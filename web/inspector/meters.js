// Where the chosen room's time and bytes go. The room measures only while this keeps asking.

/** @import { Meters } from "./answers.js" */
/** @import { Child } from "./dom.js" */
import { get } from "./api.js";
import { byId, h, note, show, text } from "./dom.js";
import { bytes, millis, whole } from "./format.js";
import { Poll } from "./poll.js";
import { chosen, known, nothing, onChoice, playerLink, roomPath } from "./state.js";

const MOST_BARS = 40;

/** @typedef {{label: Child, amount: number, title?: string}} Bar */

export function startMeters() {
  const poll = new Poll(
    500,
    async () => {
      if (!chosen.room) return nothing;
      const meters = await get(roomPath("meters"));
      return () => showMeters(meters, "Measuring…");
    },
    () => showMeters(null, ""),
  );
  onChoice((changes) => {
    if (!("room" in changes)) return;
    showMeters(null, "Measuring…");
    poll.restart();
  });
  showMeters(null, "");
}

/** @param {Meters | null} meters @param {string} otherwise */
function showMeters(meters, otherwise) {
  const components = meters ? componentBars(meters) : [];
  const players = meters ? playerBars(meters) : [];
  const quiet = meters ? "Nothing is being sent." : otherwise;
  const budget = 1000 / (known.types?.tickRate ?? 1);
  show(
    byId("time"),
    h(
      "h2",
      {},
      "Tick time",
      meters &&
        h("b", { class: meters.tickMillis > budget ? "bad" : "" }, `${millis(meters.tickMillis)} of ${millis(budget)}`),
    ),
    meters && sparkline(meters.latestTickMillis),
    bars(meters ? timeBars(meters) : [], millis, otherwise),
  );
  show(byId("component-bytes"), heading("Bytes by component", components), bars(components, rate, quiet));
  show(byId("player-bytes"), heading("Bytes by player", players), bars(players, rate, quiet));
}

/** @param {number} amount */
function rate(amount) {
  return `${bytes(amount)}/s`;
}

/** @param {string} title @param {Bar[]} parts */
function heading(title, parts) {
  return h("h2", {}, title, parts.length > 0 && h("b", {}, rate(parts.reduce((sum, { amount }) => sum + amount, 0))));
}

/** @param {Meters} meters @returns {Bar[]} */
function timeBars({ time }) {
  return time.map(({ label, millisPerTick, runs, longestMillis }) => ({
    label: text(label),
    amount: millisPerTick,
    title: `${whole(runs)} runs a second; the longest took ${millis(longestMillis)}`,
  }));
}

/** @param {Meters} meters @returns {Bar[]} */
function componentBars({ componentBytes, chunkBytes, messageBytes, playerBytes }) {
  const sent = Object.values(playerBytes).reduce((sum, player) => sum + player.sent, 0);
  const named = Object.values(componentBytes).reduce((sum, amount) => sum + amount, chunkBytes + messageBytes);
  return [
    ...Object.entries(componentBytes).map(([name, amount]) => ({ label: text(name), amount })),
    { label: h("i", {}, "chunks"), amount: chunkBytes },
    { label: h("i", {}, "events and results"), amount: messageBytes },
    { label: h("i", {}, known.types?.simulates ? "simulation and framing" : "framing"), amount: sent - named },
  ].filter(({ amount }) => amount >= 0.5);
}

/** @param {Meters} meters @returns {Bar[]} */
function playerBars({ playerBytes }) {
  return Object.entries(playerBytes).map(([player, { sent, received }]) => ({
    label: playerLink(Number(player)),
    amount: sent,
    title: `${rate(received)} comes from them`,
  }));
}

/** @param {Bar[]} parts @param {(amount: number) => string} format @param {string} ifNone */
function bars(parts, format, ifNone) {
  const largest = parts.toSorted((a, b) => b.amount - a.amount).slice(0, MOST_BARS);
  const most = largest[0]?.amount || 1;
  if (parts.length === 0) return [note(ifNone)];
  return largest.map(({ label, amount, title }) =>
    h("div", { class: "bar", title, "--share": `${(100 * amount) / most}%` }, label, h("span", {}, format(amount))),
  );
}

/** @param {number[]} ticks */
function sparkline(ticks) {
  const longest = Math.max(...ticks, 1e-3);
  const line = ticks.map((tick, place) => `${place},${(100 - (92 * tick) / longest).toFixed(1)}`);
  const box = { viewBox: `0 0 ${Math.max(1, ticks.length - 1)} 100`, preserveAspectRatio: "none", role: "img" };
  const words = `The last ${ticks.length} ticks; the longest took ${millis(longest)}`;
  return h(
    "div",
    { title: words },
    h(
      "svg",
      { ...box, "aria-label": words },
      h("polyline", { points: `-9,110 ${line.join(" ")} ${ticks.length + 9},110` }),
    ),
  );
}
