// The page's text and forms. All of it is set through textContent, so nothing that a player types becomes markup.

import { UnknownOutcome } from "/sameworld/index.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`the page has no ${kind.name} with the id ${id}`);
  return found;
}

/** @param {string} room */
export function showRoom(room) {
  show("room", room);
}

/** @param {import("/sameworld/index.js").Client} client */
export function showStatus({ replica, roundTripMs, connected }) {
  const bots = replica.entities("Bot").length;
  const players = replica.entities("Name").length - bots - replica.entities("Away").length;
  const status = `${count(players, "player")} · ${count(bots, "bot")} · ${Math.round(roundTripMs)} ms round trip`;
  show("status", connected ? status : "Not connected");
}

/** @param {boolean} reconnecting */
export function showReconnecting(reconnecting) {
  show("reconnecting", reconnecting ? "Reconnecting…" : "");
}

/** @param {(text: string) => Promise<void>} rename */
export function onRename(rename) {
  const field = element("name", HTMLInputElement);
  element("rename", HTMLFormElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await rename(field.value);
      show("refusal", "");
      // Gives the keys back to walking.
      field.blur();
    } catch (error) {
      show("refusal", error instanceof UnknownOutcome ? "No answer. Your name may have changed." : messageOf(error));
    }
  });
}

/**
 * @param {unknown} why
 * @param {() => Promise<void>} rejoin which calls this again if it fails
 */
export function offerRejoin(why, rejoin) {
  const notice = element("notice", HTMLDialogElement);
  show("why", messageOf(why));
  show("status", "Not connected");
  element("rejoin", HTMLButtonElement).onclick = () => {
    notice.close();
    return rejoin();
  };
  notice.showModal();
}

/**
 * @param {string} id
 * @param {string} text
 */
function show(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {number} number
 * @param {string} noun
 */
function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
