/** The state of the keyboard, and of a mouse or finger on the canvas. */
export class Controls {
  /** @type {Set<string>} */
  #keys = new Set();
  /** In pixels. @type {import("./ground.js").Point | undefined} */
  pointer;
  pressed = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ key(code: string): void, press(): void }} listener hears of each new press
   */
  constructor(canvas, listener) {
    addEventListener("keydown", (event) => {
      if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
      this.#keys.add(event.code);
      if (!event.repeat) listener.key(event.code);
    });
    addEventListener("keyup", (event) => this.#keys.delete(event.code));
    // A key that is let go in another window sends no keyup here.
    addEventListener("blur", () => this.#keys.clear());

    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.pointer = { x: event.clientX, y: event.clientY };
      this.pressed = true;
      listener.press();
    });
    canvas.addEventListener("pointermove", (event) => {
      this.pointer = { x: event.clientX, y: event.clientY };
    });
    canvas.addEventListener("pointerleave", () => {
      this.pointer = undefined;
    });
    canvas.addEventListener("lostpointercapture", () => {
      this.pressed = false;
    });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      listener.key("Escape");
    });
  }

  /** @param {...string} codes */
  held(...codes) {
    return codes.some((code) => this.#keys.has(code));
  }

  get stick() {
    return {
      dx: Number(this.held("ArrowRight", "KeyD")) - Number(this.held("ArrowLeft", "KeyA")),
      dy: Number(this.held("ArrowDown", "KeyS")) - Number(this.held("ArrowUp", "KeyW")),
    };
  }
}
