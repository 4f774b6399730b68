/** @typedef {{ x: number, y: number }} Point */

/** A pointer this many pixels from the avatar means full speed. Nearer is slower, so the avatar does not overshoot. */
const FULL_TILT_PIXELS = 70;
const DEAD_ZONE_PIXELS = 10;

/** The keyboard, and a mouse or finger held on the canvas. */
export class Controls {
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {Point | undefined} */
  #pointer;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    addEventListener("keydown", (event) => {
      const typing = event.target instanceof HTMLInputElement;
      if (!typing && !event.ctrlKey && !event.metaKey && !event.altKey) this.#keys.add(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    // A key that is let go in another window sends no keyup here.
    addEventListener("blur", () => this.#keys.clear());

    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.#pointer = { x: event.clientX, y: event.clientY };
    });
    canvas.addEventListener("pointermove", (event) => {
      this.#pointer &&= { x: event.clientX, y: event.clientY };
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.#pointer = undefined;
    });
  }

  /**
   * The value of the `Walk` input.
   * @param {Point} avatar where the avatar is on the screen
   */
  walk(avatar) {
    if (!this.#pointer) {
      return {
        dx: this.#held("ArrowRight", "KeyD") - this.#held("ArrowLeft", "KeyA"),
        dy: this.#held("ArrowDown", "KeyS") - this.#held("ArrowUp", "KeyW"),
      };
    }
    const x = this.#pointer.x - avatar.x;
    const y = this.#pointer.y - avatar.y;
    const pixels = Math.hypot(x, y);
    if (pixels < DEAD_ZONE_PIXELS) return { dx: 0, dy: 0 };
    const reach = Math.max(pixels, FULL_TILT_PIXELS);
    return { dx: x / reach, dy: y / reach };
  }

  /** @param {...string} codes */
  #held(...codes) {
    return codes.some((code) => this.#keys.has(code)) ? 1 : 0;
  }
}
