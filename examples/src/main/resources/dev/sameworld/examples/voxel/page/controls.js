/** @typedef {"dig" | "build" | "throw"} Action */

/** @type {Record<string, Action>} */
const KEY_ACTIONS = { KeyQ: "dig", KeyE: "build", KeyF: "throw" };
/** @type {Action[]} */
const BUTTON_ACTIONS = ["dig", "throw", "build"];

const WALKING_SPEED = 4.6;
const RUNNING_SPEED = 7.5;
const RADIANS_PER_PIXEL = 0.003;
const RADIANS_PER_SECOND = 2;
const MOST_PITCH = 1.56;
const LONGEST_CLICK_PIXELS = 5;

/** The keyboard and the mouse. All of it works with the mouse captured, with it free, and with none. */
export class Controls {
  look = { yaw: 0, pitch: 0 };
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {Set<Action>} */
  #buttons = new Set();
  /** @type {Set<string>} keys and actions since the last frame, so that a short press is not lost */
  #tapped = new Set();
  #draggedPixels = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const captured = () => document.pointerLockElement === canvas;
    addEventListener("keydown", (event) => {
      if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#keys.add(event.code);
      this.#tapped.add(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    addEventListener("blur", () => {
      this.#keys.clear();
      this.#buttons.clear();
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("mousedown", ({ button }) => {
      this.#draggedPixels = 0;
      if (!captured()) return;
      this.#buttons.add(BUTTON_ACTIONS[button]);
      this.#tapped.add(BUTTON_ACTIONS[button]);
    });
    addEventListener("mouseup", ({ button, target }) => {
      const clicked = target === canvas && !captured() && this.#draggedPixels < LONGEST_CLICK_PIXELS;
      if (clicked) this.#tapped.add(BUTTON_ACTIONS[button]);
      this.#buttons.delete(BUTTON_ACTIONS[button]);
    });
    canvas.addEventListener("mousemove", ({ movementX, movementY, buttons }) => {
      if (!captured() && buttons === 0) return;
      this.#draggedPixels += Math.hypot(movementX, movementY);
      this.#turn(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    });
  }

  /**
   * What the player wants in this frame.
   * @param {number} seconds
   */
  read(seconds) {
    const down = new Set([...this.#keys, ...this.#buttons, ...this.#tapped]);
    this.#tapped.clear();
    const axis = (/** @type {string} */ plus, /** @type {string} */ minus) => +down.has(plus) - +down.has(minus);
    const turn = RADIANS_PER_SECOND * seconds;
    this.#turn(axis("ArrowLeft", "ArrowRight") * turn, axis("ArrowUp", "ArrowDown") * turn);

    const [right, back] = [axis("KeyD", "KeyA"), axis("KeyS", "KeyW")];
    const running = down.has("ShiftLeft") || down.has("ShiftRight");
    const speed = (running ? RUNNING_SPEED : WALKING_SPEED) / (Math.hypot(right, back) || 1);
    const [sin, cos] = [Math.sin(this.look.yaw) * speed, Math.cos(this.look.yaw) * speed];
    return {
      wish: { x: right * cos + back * sin, z: back * cos - right * sin, jump: down.has("Space") },
      actions: new Set(Array.from(down, (name) => KEY_ACTIONS[name] ?? name)),
    };
  }

  /**
   * @param {number} left
   * @param {number} up
   */
  #turn(left, up) {
    this.look = { yaw: this.look.yaw + left, pitch: Math.max(-MOST_PITCH, Math.min(MOST_PITCH, this.look.pitch + up)) };
  }
}
