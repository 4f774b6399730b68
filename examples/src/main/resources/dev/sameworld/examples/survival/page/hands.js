import { Controls } from "./controls.js";
import { distance, GRID } from "./ground.js";
import { whyNotBuild } from "./obstacles.js";
import { showRefusal } from "./panels.js";
import { ACTION_MS } from "./twins.js";
import { atHand, fireAtHand, nearestUse, useOf, usesNear } from "./uses.js";

/** @typedef {import("./ground.js").Point} Point */
/** @typedef {{ kind: string, spot: Point, radius: number, problem?: string }} Preview */
/** @typedef {{ use?: import("./uses.js").Use, preview?: Preview }} Aim what the scene marks */

const STILL = { dx: 0, dy: 0 };

/** Turns keys and clicks into the input and the commands. */
export class Hands {
  #client;
  #controls;
  #toMetres;
  #unanswered = false;
  /** A refusal starts no cooldown, so this keeps a held key from repeating one every frame. */
  #readyAtMs = 0;
  /** The command that waits for the cooldown. @type {{ command: string, args: object } | undefined} */
  #next;
  /** A thing that was clicked, to walk to and use. */
  #errand = 0;
  /** Once it has been used, it is used again only while the press is held. */
  #errandDone = false;
  /** Whether the press that is held began on open ground. */
  #steering = false;
  #facing = { x: 0, y: 1 };
  /** The id of what is being placed, if anything is. */
  building = "";

  /**
   * @param {import("/sameworld/index.js").Client} client
   * @param {HTMLCanvasElement} canvas
   * @param {(pixel: Point) => Point} toMetres
   */
  constructor(client, canvas, toMetres) {
    this.#client = client;
    this.#toMetres = toMetres;
    this.#controls = new Controls(canvas, { key: (code) => this.#key(code), press: () => this.#press() });
  }

  /** @param {string} recipe */
  craft(recipe) {
    this.#next = { command: "Craft", args: { recipe, fire: fireAtHand(this.#client.world, this.#client.avatar) } };
  }

  /** @param {string} item */
  eat(item) {
    this.#next = { command: "Eat", args: { item } };
  }

  /** @param {string} buildable */
  toggleBuilding(buildable) {
    this.building = this.building === buildable ? "" : buildable;
  }

  /** Call once a frame. @type {(nowMs: number) => Aim} */
  act(nowMs) {
    const { world, avatar } = this.#client;
    const stick = this.#controls.stick;
    const byKeys = stick.dx !== 0 || stick.dy !== 0;
    const dead = world.has(avatar, "Dead");
    const released = this.#errandDone && !this.#controls.pressed;
    if (byKeys || dead || released || !world.exists(this.#errand)) this.#errand = 0;
    const { dx, dy } = byKeys ? stick : this.#steer();
    if (dx || dy) this.#facing = { x: dx / Math.hypot(dx, dy), y: dy / Math.hypot(dx, dy) };
    this.#client.input("Walk", { dx, dy, run: this.#controls.held("ShiftLeft", "ShiftRight") });
    if (dead || !world.singleton("Catalog").buildables.has(this.building)) this.building = "";

    const use = this.#errand ? useOf(world, this.#errand) : nearestUse(world, avatar);
    // The server's own timer says when, so jitter cannot bring a command in before the cooldown has passed.
    const ready = !this.#unanswered && !world.remainingMs(avatar, "Busy") && nowMs >= this.#readyAtMs;
    if (ready && this.#client.connected) this.#sendNext(nowMs, use);
    if (this.building) return { preview: this.#preview() };
    return dead ? {} : { use };
  }

  /** @type {(nowMs: number, use?: import("./uses.js").Use) => void} */
  #sendNext(nowMs, use) {
    const { world, avatar } = this.#client;
    if (this.#errand && atHand(world, avatar, this.#errand)) {
      this.#next ??= use;
      this.#errandDone = true;
    } else if (this.#controls.held("KeyE") && !this.building && !use?.spent) {
      this.#next ??= use;
    }
    if (!this.#next) return;
    this.#unanswered = true;
    this.#client
      .send(this.#next.command, this.#next.args)
      .catch(showRefusal)
      .finally(() => {
        this.#unanswered = false;
      });
    this.#next = undefined;
    this.#readyAtMs = nowMs + ACTION_MS;
  }

  #steer() {
    const { world, avatar } = this.#client;
    const { pressed, pointer } = this.#controls;
    let goal = pressed && pointer && this.#steering ? this.#toMetres(pointer) : undefined;
    if (this.#errand && !atHand(world, avatar, this.#errand)) goal = world.get(this.#errand, "Position");
    if (!goal) return STILL;
    const at = world.get(avatar, "Position");
    const metres = distance(at, goal);
    return metres < 0.4 ? STILL : { dx: (goal.x - at.x) / metres, dy: (goal.y - at.y) / metres };
  }

  /** At the pointer, or with none in front of the avatar. @returns {Preview} */
  #preview() {
    const { world, avatar } = this.#client;
    const { radius } = world.singleton("Catalog").buildables.get(this.building).footprint;
    const at = world.get(avatar, "Position");
    const ahead = { x: at.x + this.#facing.x * (radius + 1.25), y: at.y + this.#facing.y * (radius + 1.25) };
    const { x, y } = this.#controls.pointer ? this.#toMetres(this.#controls.pointer) : ahead;
    const spot = { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID };
    return { kind: this.building, spot, radius, problem: whyNotBuild(world, avatar, spot, radius) };
  }

  #place() {
    const { kind, spot, problem } = this.#preview();
    this.#next = { command: "Place", args: { buildable: kind, ...spot } };
    if (!problem) this.building = "";
  }

  #press() {
    this.#errand = 0;
    this.#errandDone = false;
    this.#steering = false;
    if (this.building) return this.#place();
    if (!this.#controls.pointer) return;
    const { x, y } = this.#toMetres(this.#controls.pointer);
    // Things are drawn upright, so a click on one lands a little north of where it stands.
    this.#errand = usesNear(this.#client.world, { x, y: y + 0.4 }, 0.7)[0]?.target ?? 0;
    this.#steering = !this.#errand;
  }

  /** @param {string} code */
  #key(code) {
    if (code === "Escape") this.building = "";
    else if (code === "KeyE" && this.building) this.#place();
    else if (code === "KeyE") this.#next = nearestUse(this.#client.world, this.#client.avatar);
    else document.querySelector(`button[data-key="${CSS.escape(code)}"]`)?.dispatchEvent(new Event("click"));
  }
}
