import { actionAtHand } from "./actions.js";
import { attempt, element } from "./dom.js";

/** @import { Point } from "./map.js" */

const [WEST, EAST, NORTH, SOUTH] = [
  ["ArrowLeft", "KeyA"],
  ["ArrowRight", "KeyD"],
  ["ArrowUp", "KeyW"],
  ["ArrowDown", "KeyS"],
];

/** The keyboard, and the mouse or a finger. */
export class Controls {
  /** @type {Point | undefined} */
  pointer;
  /** @type {Set<string>} */
  #held = new Set();
  #following = false;
  #scene;

  /**
   * @param {import("/sameworld/index.js").Client} client
   * @param {import("./scene.js").Scene} scene
   * @param {import("./garage.js").Garage} garage
   */
  constructor(client, scene, garage) {
    this.#scene = scene;
    const tools = [...element("tools", HTMLElement).querySelectorAll("input")];
    const act = () => attempt(() => actionAtHand(client)?.run());
    element("act", HTMLButtonElement).onclick = act;

    addEventListener("keydown", (event) => {
      if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.code.startsWith("Arrow")) event.preventDefault();
      this.#held.add(event.code);
      if (event.repeat) return;
      if (event.code === "KeyE") act();
      if (event.code === "KeyG") garage.open();
      tools.find((_, index) => event.code === `Digit${index + 1}`)?.click();
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());

    const land = element("land", HTMLCanvasElement);
    land.onpointermove = ({ x, y }) => {
      this.pointer = { x, y };
    };
    land.onpointerdown = ({ x, y, button, pointerId }) => {
      if (button !== 0) return;
      // On a phone the help covers much of the island.
      if (innerWidth <= 700) element("help", HTMLDetailsElement).open = false;
      this.pointer = { x, y };
      const target = scene.entityAt(this.pointer);
      const trait = tools.find(({ checked }) => checked)?.value;
      this.#following = !target;
      if (!target) land.setPointerCapture(pointerId);
      else if (client.world.has(target, "Vehicle")) garage.open(target);
      else attempt(() => client.send("Click", { target, trait }));
    };
    land.onlostpointercapture = () => {
      this.#following = false;
    };
  }

  /** The way that the player wants to go, if any. */
  get direction() {
    if (this.#following && this.pointer) return this.#scene.directionOf(this.pointer);
    /** @param {string[]} keys */
    const down = (keys) => Number(keys.some((key) => this.#held.has(key)));
    const [x, y] = [down(EAST) - down(WEST), down(SOUTH) - down(NORTH)];
    return x || y ? Math.atan2(y, x) : undefined;
  }
}
