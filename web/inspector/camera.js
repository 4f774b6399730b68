/** @typedef {[left: number, top: number, right: number, bottom: number]} Area */

const LEAST_SPAN = 50;
const MARGIN = 1.25;

/** Which part of the world the map shows. Pixels are CSS pixels. */
export class Camera {
  x = 0;
  y = 0;
  /** Pixels for each of the world's units. */
  scale = 1;
  /** -1 if the second axis points up the page. */
  down = 1;
  width = 1;
  height = 1;

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale * this.down + this.height / 2];
  }

  /** @param {number} margin 1 for just what is shown @returns {Area} */
  area(margin = 1) {
    const across = (this.width * margin) / this.scale / 2;
    const along = (this.height * margin) / this.scale / 2;
    return [this.x - across, this.y - along, this.x + across, this.y + along];
  }

  /** @param {CanvasRenderingContext2D} pen @param {CanvasImageSource} picture @param {Area} area */
  paint(pen, picture, [left, top, right, bottom]) {
    pen.save();
    pen.translate(...this.toScreen(left, top));
    pen.scale(this.scale, this.scale * this.down);
    pen.drawImage(picture, 0, 0, right - left, bottom - top);
    pen.restore();
  }

  /** @param {Area} area */
  holds([left, top, right, bottom]) {
    const shown = this.area();
    return left >= shown[0] && top >= shown[1] && right <= shown[2] && bottom <= shown[3];
  }

  /** @param {Area} area */
  fit([left, top, right, bottom]) {
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.scale =
      Math.min(this.width / Math.max(LEAST_SPAN, right - left), this.height / Math.max(LEAST_SPAN, bottom - top)) /
      MARGIN;
  }

  /** @param {number} across @param {number} along */
  drag(across, along) {
    this.x -= across / this.scale;
    this.y -= (along * this.down) / this.scale;
  }

  /** What is under that pixel stays there. @param {number} factor @param {number} left @param {number} top */
  zoom(factor, left, top) {
    this.drag(this.width / 2 - left, this.height / 2 - top);
    this.scale = Math.min(1e4, Math.max(1e-9, this.scale * factor));
    this.drag(left - this.width / 2, top - this.height / 2);
  }
}
