/** @typedef {{ x: number, y: number }} Point */

/** What part of the map is shown. The map is in metres, with y pointing north. */
export class Camera {
  #x = 20;
  #y = 10;
  /** Pixels to the metre. */
  scale = Math.min(innerWidth / 1950, innerHeight / 1200);
  /** @type {Map<number, Point>} */
  #pressed = new Map();

  /** @param {HTMLElement} surface */
  constructor(surface) {
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#pressed.set(event.pointerId, { x: event.x, y: event.y });
    });
    surface.addEventListener("lostpointercapture", (event) => this.#pressed.delete(event.pointerId));
    surface.addEventListener("pointermove", (event) => this.#drag(event));
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.#zoom(event, Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)));
    });
  }

  /** Changes whenever the picture would. */
  get key() {
    return [this.#x, this.#y, this.scale, innerWidth, innerHeight, devicePixelRatio].join();
  }

  /**
   * Clears the canvas, and returns a pen that draws in metres.
   * @param {HTMLCanvasElement} canvas
   */
  begin(canvas) {
    const width = Math.round(innerWidth * devicePixelRatio);
    const height = Math.round(innerHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const scale = this.scale * devicePixelRatio;
    pen.reset();
    pen.setTransform(scale, 0, 0, -scale, width / 2 - this.#x * scale, height / 2 + this.#y * scale);
    return pen;
  }

  /** @param {Point} point */
  onScreen({ x, y }) {
    return { x: innerWidth / 2 + (x - this.#x) * this.scale, y: innerHeight / 2 - (y - this.#y) * this.scale };
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const last = this.#pressed.get(event.pointerId);
    if (!last) return;
    const other = [...this.#pressed.values()].find((finger) => finger !== last);
    if (other) {
      const apart = (/** @type {Point} */ point) => Math.hypot(point.x - other.x, point.y - other.y) + 1;
      this.#zoom(other, apart(event) / apart(last));
    } else {
      this.#x -= (event.x - last.x) / this.scale;
      this.#y += (event.y - last.y) / this.scale;
    }
    this.#pressed.set(event.pointerId, { x: event.x, y: event.y });
  }

  /**
   * @param {Point} fixed the pixel that stays where it is
   * @param {number} factor
   */
  #zoom(fixed, factor) {
    const scale = Math.max(0.15, Math.min(8, this.scale * factor));
    const shift = 1 / this.scale - 1 / scale;
    this.#x += (fixed.x - innerWidth / 2) * shift;
    this.#y -= (fixed.y - innerHeight / 2) * shift;
    this.scale = scale;
  }
}
