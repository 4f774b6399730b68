// The dialogs and notices. Text from players and from the server goes in as text, never as markup.

import { drawPerson } from "./art/people.js";

const REFUSAL_MS = 2500;
let refusalTimer = 0;

/** @type {<T extends Element>(id: string, type: new () => T) => T} */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} with the id ${id}`);
  return found;
}

/** Leaves the page alone if nothing changes, as it is called every frame. @type {(id: string, text: string) => void} */
export function setText(id, text) {
  const node = element(id, HTMLElement);
  if (node.textContent !== text) node.textContent = text;
}

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Asks once for each tab and room. After a reload the player returns, as the character that the room has kept.
 * @type {(room: string) => Promise<object>}
 */
export async function chooseCharacter(room) {
  const key = `survival/${room}`;
  const chosen = remembered(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
  if (chosen) return chosen;

  const form = element("choice", HTMLFormElement);
  for (const portrait of form.querySelectorAll("canvas")) {
    const pen = penOf(portrait);
    pen.setTransform(96, 0, 0, 96, portrait.width / 2, portrait.height - 24);
    drawPerson(pen, portrait.dataset.calling ?? "", {
      stride: 0,
      swing: 0,
      spear: portrait.dataset.calling === "HUNTER",
    });
  }
  element("welcome", HTMLDialogElement).showModal();
  await new Promise((resolve) => form.addEventListener("submit", resolve));
  const choice = Object.fromEntries(new FormData(form));
  remembered(() => sessionStorage.setItem(key, JSON.stringify(choice)));
  return choice;
}

/** A browser may block storage, and then the page just asks again. @param {() => any} use */
function remembered(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {Error} refusal */
export function showRefusal(refusal) {
  setText("refusal", capitalised(refusal.message));
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => setText("refusal", ""), REFUSAL_MS);
}

/** @param {boolean} reconnecting */
export function showReconnecting(reconnecting) {
  setText("reconnecting", reconnecting ? "Connection lost. Reconnecting… You are safe meanwhile." : "");
}

/** @param {unknown} why */
export function offerRejoin(why) {
  setText("why", capitalised(why instanceof Error ? why.message : String(why)));
  element("rejoin", HTMLButtonElement).onclick = () => location.reload();
  element("notice", HTMLDialogElement).showModal();
}
