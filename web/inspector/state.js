/** @import { Address, Player, Room, Types } from "./answers.js" */
import { path } from "./api.js";
import { h, text } from "./dom.js";

/** What the person at the page has chosen. An id of 0 is none. */
export const chosen = {
  /** @type {Address | null} */
  room: null,
  player: 0,
  entity: 0,
  /** The player through whose view the world is shown. */
  viewer: 0,
  tab: "world",
};

/** What is known of the chosen room. */
export const known = {
  /** @type {Room | null} */
  room: null,
  /** @type {Types | null} */
  types: null,
  /** @type {Map<number, Player>} */
  players: new Map(),
};

/** @type {((changes: Partial<typeof chosen>) => void)[]} */
const listeners = [];

/** @param {(changes: Partial<typeof chosen>) => void} listener */
export function onChoice(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof chosen>} changes */
export function choose(changes) {
  const all = "room" in changes ? { player: 0, entity: 0, viewer: 0, ...changes } : changes;
  if ("room" in changes) Object.assign(known, { room: null, types: null, players: new Map() });
  Object.assign(chosen, all);
  for (const listener of listeners) listener(all);
}

/** The attributes of a button that makes a choice. @param {Partial<typeof chosen>} changes @param {string} style */
export function choosing(changes, style) {
  return { type: "button", class: style, "data-choose": JSON.stringify(changes) };
}

/** @param {(string | number)[]} parts */
export function roomPath(...parts) {
  return path("rooms", chosen.room?.game ?? "", chosen.room?.room ?? "", ...parts);
}

/** @param {number} player */
export function nameOf(player) {
  return known.players.get(player)?.name ?? `Player …${String(player).slice(-4)}`;
}

/** @param {number} player */
export function playerLink(player) {
  return h("button", choosing({ player, tab: "player" }, "link"), text(nameOf(player)));
}

/** @param {number} entity */
export function entityLink(entity) {
  return h("button", choosing({ entity, tab: "entity" }, "link"), `#${entity}`);
}

/** What a poll gives when there is nothing to ask. */
export function nothing() {}
