// The ground is drawn as if on a drum: flat to the south of the player, and rolling away over a horizon to the north.

/** @import { Point } from "./map.js" */

/** How much shorter a unit of ground is drawn from north to south than from east to west. */
export const TILT = 0.75;

export class Camera {
  /**
   * @param {number} width in CSS pixels
   * @param {number} height
   * @param {Point} focus
   */
  constructor(width, height, focus) {
    this.width = width;
    this.height = height;
    this.focus = focus;
    /** Pixels to the unit. */
    this.scale = Math.max(9, Math.sqrt(width * height) / 70);
    this.horizon = 0.24 * height;
    this.focusRow = 0.62 * height;
    this.drumRadius = (this.focusRow - this.horizon) / (this.scale * TILT);
    const halfWidth = width / 2 / this.scale;
    /** The ground in view. */
    this.bounds = {
      west: focus.x - halfWidth,
      east: focus.x + halfWidth,
      north: focus.y - (this.drumRadius * Math.PI) / 2,
      south: focus.y + (height - this.focusRow) / (this.scale * TILT),
    };
  }

  /** What is past the horizon comes down again, behind it. @param {Point} point */
  toScreen({ x, y }) {
    const north = this.focus.y - y;
    const rise = north > 0 ? this.drumRadius * Math.sin(north / this.drumRadius) : north;
    return { x: this.width / 2 + (x - this.focus.x) * this.scale, y: this.focusRow - rise * this.scale * TILT };
  }

  /** Pixels to the unit for what stands here, which shrinks towards the horizon. @param {Point} point */
  scaleAt({ y }) {
    return this.scale / (1 + 0.16 * (Math.max(0, this.focus.y - y) / this.drumRadius) ** 2);
  }

  /** Whether something that stands here could show. @param {Point} point */
  shows({ x, y }) {
    const { west, east, south } = this.bounds;
    return x > west - 9 && x < east + 9 && y < south + 24 && y > this.focus.y - this.drumRadius * Math.PI;
  }
}
