import { BLOCKS } from "./blocks.js";
import { atlas, TILE } from "./textures.js";

/** @import { Client } from "/sameworld/index.js" */

const HOTBAR = ["BRICK", "PLANKS", "STONE", "LOG", "LEAVES", "GRASS", "DIRT", "SAND", "SNOW"];
const MOST_CHAT_LINES = 8;
let chosen = 0;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return found;
}

export function chosenBlock() {
  return HOTBAR[chosen];
}

/** @param {Error} refusal */
export function complain({ message }) {
  const line = element("refusal", HTMLElement);
  line.textContent = message;
  line.animate({ opacity: [1, 1, 0] }, 2500);
}

/** @param {unknown} why */
export function showEnd(why) {
  element("why", HTMLElement).textContent = why instanceof Error ? why.message : String(why);
  element("rejoin", HTMLElement).onclick = () => location.reload();
  element("notice", HTMLDialogElement).showModal();
  document.exitPointerLock?.();
}

/**
 * @param {Client} client
 * @param {HTMLCanvasElement} canvas
 */
export function startHud(client, canvas) {
  startHotbar(canvas);
  startChat(client);
  // What the mouse has clicked gives up the focus, or the next jump would press it again.
  addEventListener("click", ({ target, detail }) => {
    const control = target instanceof Element && target.closest("button, summary");
    if (detail > 0 && control instanceof HTMLElement) control.blur();
  });
  element("capture", HTMLButtonElement).onclick = async () => {
    try {
      await canvas.requestPointerLock();
    } catch {
      complain(new Error("The mouse cannot be captured here. Drag to look around."));
    }
  };
  document.addEventListener("pointerlockchange", () =>
    canvas.classList.toggle("captured", !!document.pointerLockElement),
  );
  client.onEvent("Hurt", ({ victim }) => {
    if (victim === client.avatar) element("hurt", HTMLElement).animate({ opacity: [1, 0] }, 500);
  });
  client.onClose(showEnd);
}

/** @param {Client} client */
export function updateHud({ world, avatar, connected, closed, roundTripMs }) {
  const downMs = world.remainingMs(avatar, "Respawning");
  const down = downMs === undefined ? "" : `You are down. Back in ${Math.ceil(downMs / 1000)}…`;
  const { name } = world.get(avatar, "Person");
  show("banner", connected || closed ? down : "Reconnecting…");
  show("status", `${name} · ${world.entities("Person").length - 1} nearby · ${Math.round(roundTripMs)} ms`);
  element("health", HTMLProgressElement).value = world.get(avatar, "Health").points;
}

/**
 * @param {string} id
 * @param {string} text
 */
function show(id, text) {
  const line = element(id, HTMLElement);
  if (line.textContent !== text) line.textContent = text;
}

/** @param {HTMLCanvasElement} canvas */
function startHotbar(canvas) {
  const slots = HOTBAR.map((block, i) => {
    const picture = Object.assign(document.createElement("canvas"), { width: TILE, height: TILE });
    picture.getContext("2d")?.drawImage(atlas, -TILE * BLOCKS.indexOf(block), 0);
    const slot = Object.assign(document.createElement("button"), { title: block.toLowerCase() });
    slot.append(picture, Object.assign(document.createElement("span"), { textContent: i + 1 }));
    slot.onclick = () => choose(i);
    return slot;
  });
  /** @param {number} index */
  function choose(index) {
    chosen = (index + HOTBAR.length) % HOTBAR.length;
    for (const [i, slot] of slots.entries()) slot.ariaPressed = String(i === chosen);
  }
  element("hotbar", HTMLElement).append(...slots);
  choose(0);
  canvas.addEventListener("wheel", ({ deltaY }) => choose(chosen + Math.sign(deltaY)), { passive: true });
  addEventListener("keydown", ({ code, target }) => {
    if (/^Digit[1-9]$/.test(code) && !(target instanceof HTMLInputElement)) choose(Number(code.at(-1)) - 1);
  });
}

/** @param {Client} client */
function startChat(client) {
  const input = element("say", HTMLInputElement);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (event.key !== "Enter" || event.target !== document.body) return;
    event.preventDefault();
    input.focus();
  });
  element("chat", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const [, name] = text.match(/^\/name\s+(.*)/) ?? [];
    input.value = "";
    input.blur();
    if (!text) return;
    (name ? client.send("Rename", { name }) : client.send("Say", { text })).catch((refusal) => {
      input.value ||= text;
      complain(refusal);
    });
  };
  client.onEvent("Said", ({ speaker, text }) => log(nameOf(speaker), ": ", text));
  client.onEvent("Defeated", ({ victim, by }) => log(nameOf(victim), " was knocked out by ", nameOf(by)));
}

/** @param {{ name: string, hue: number }} person */
function nameOf({ name, hue }) {
  const label = Object.assign(document.createElement("bdi"), { textContent: name });
  label.style.color = `hsl(${hue} 90% 78%)`;
  return label;
}

/** @param {(Node | string)[]} parts strings become text nodes, so nothing that a player types is ever markup */
function log(...parts) {
  const lines = element("log", HTMLElement);
  lines.appendChild(document.createElement("li")).append(...parts);
  if (lines.childElementCount > MOST_CHAT_LINES) lines.firstElementChild?.remove();
}
