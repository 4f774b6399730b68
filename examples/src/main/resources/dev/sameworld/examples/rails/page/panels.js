// The page's text. All of it is set through textContent, so no name that a player types becomes markup.

import { cssColour, headcount } from "./traffic.js";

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

/**
 * @param {string} id
 * @param {string} text
 */
export function show(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

const speeds = element("speeds", HTMLElement).querySelectorAll("button");

/** @param {(times: number) => void} choose */
export function onSpeed(choose) {
  for (const button of speeds) button.addEventListener("click", () => choose(Number(button.value)));
}

/** @param {import("/sameworld/index.js").Client} client */
export function showStatus({ world, connected, closed }) {
  let waiting = 0;
  world.each(["Station", "Passengers"], (_, __, passengers) => {
    waiting += headcount(passengers);
  });
  const delivered = world.singleton("Delivered").passengers;
  const status = `${world.entities("Train").length} trains · ${waiting} waiting · ${delivered} delivered`;
  show("status", connected ? status : closed ? "Not connected. Reload to try again." : "Reconnecting…");
  for (const button of speeds) button.ariaPressed = String(Number(button.value) === world.speed);
  showLines(world.entities("Line").map((line) => world.get(line, "Line")));
}

/** @type {unknown[]} */
let shownLines = [];

/** @param {{ name: string, rgb: number, stops: number[] }[]} lines */
function showLines(lines) {
  if (lines.length === shownLines.length && lines.every((line, i) => line === shownLines[i])) return;
  shownLines = lines;
  element("lines", HTMLElement).replaceChildren(
    ...lines.map(({ name, rgb, stops }) => {
      const item = document.createElement("li");
      item.textContent = `${name} · ${stops.length} stops`;
      item.style.borderColor = cssColour(rgb);
      return item;
    }),
  );
}
