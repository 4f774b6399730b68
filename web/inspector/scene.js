/** @import { Chart, Point } from "./answers.js" */
/** @import { Area, Camera } from "./camera.js" */
import { plain } from "./dom.js";
import { colourOf } from "./format.js";
import { chosen, known, nameOf } from "./state.js";

const LONGEST_GLIDE_MILLIS = 400;
const LONGEST_LABEL = 22;
const MOST_LABELS = 80;
const PICK_PIXELS = 12;
const INK = {
  grid: "#8d9bb01a",
  axis: "#8d9bb044",
  faint: "#8d9bb0",
  text: "#dde4ee",
  back: "#0d1117",
  chosen: "#ffb454",
};

/** One answer from the server, drawn as gliding on from the one before. */
export class Scene {
  /** @type {Chart} */
  chart;
  #since = performance.now();
  #glideMillis = 1;
  /** @type {Map<number, [number, number]>} */
  #from = new Map();

  /** @param {Chart} chart @param {Area | null} area what was asked for @param {Scene | null} before */
  constructor(chart, area, before) {
    this.chart = chart;
    this.area = area;
    this.colours = chart.kinds.map(colourOf);
    this.heat = chart.density ? heatOf(chart.density) : null;
    if (before) {
      this.#glideMillis = Math.max(1, Math.min(LONGEST_GLIDE_MILLIS, this.#since - before.#since));
      for (const point of before.chart.points) this.#from.set(point[0], before.#placeOf(point, before.#progress()));
    }
  }

  #progress() {
    return Math.min(1, (performance.now() - this.#since) / this.#glideMillis);
  }

  /** @param {Point} point @param {number} progress @returns {[number, number]} */
  #placeOf([id, x, y], progress) {
    const [fromX, fromY] = this.#from.get(id) ?? [x, y];
    return [fromX + (x - fromX) * progress, fromY + (y - fromY) * progress];
  }

  /** The nearest point, if any is near. @param {Camera} camera @param {number} left @param {number} top */
  pick(camera, left, top) {
    const progress = this.#progress();
    let nearest = null;
    let least = PICK_PIXELS;
    for (const point of this.chart.points) {
      const [x, y] = camera.toScreen(...this.#placeOf(point, progress));
      const distance = Math.hypot(x - left, y - top);
      if (distance <= least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  /** Returns whether it is still moving. @param {CanvasRenderingContext2D} pen @param {Camera} camera */
  draw(pen, camera) {
    const progress = this.#progress();
    drawGrid(pen, camera);
    if (this.heat && this.area) camera.paint(pen, this.heat, this.area);
    const radius = this.chart.points.length > 1500 ? 1.6 : this.chart.points.length > 300 ? 2.5 : 4;
    /** @type {[Point, number, number][]} */
    const marked = [];
    for (const point of this.chart.points) {
      const [x, y] = camera.toScreen(...this.#placeOf(point, progress));
      pen.fillStyle = this.colours[point[3]] ?? INK.faint;
      circle(pen, x, y, point[4] ? radius + 1.5 : radius).fill();
      if (point[4] || point[5] || isChosen(point)) marked.push([point, x, y]);
    }
    drawMarks(pen, marked, radius);
    return progress < 1;
  }
}

/** @param {Point} point */
function isChosen([id]) {
  return id === (chosen.tab === "player" ? known.players.get(chosen.player)?.avatar : chosen.entity);
}

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius */
function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return pen;
}

/** @param {number[]} density */
function heatOf(density) {
  const side = Math.sqrt(density.length);
  const most = Math.max(1, ...density);
  const image = new ImageData(side, side);
  density.forEach((entities, cell) => {
    image.data.set([70, 130, 255, 130 * Math.sqrt(entities / most)], 4 * cell);
  });
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
function drawGrid(pen, camera) {
  const least = 70 / camera.scale;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((times) => power * times >= least) ?? 10);
  const [left, top] = camera.area();
  pen.font = "10px system-ui, sans-serif";
  pen.textAlign = "left";
  for (let line = 0; line * step * camera.scale <= Math.max(camera.width, camera.height); line++) {
    const across = (Math.ceil(left / step) + line) * step;
    const along = (Math.ceil(top / step) + line) * step;
    const [x, y] = camera.toScreen(across, along);
    pen.fillStyle = across === 0 ? INK.axis : INK.grid;
    pen.fillRect(Math.round(x), 0, 1, camera.height);
    pen.fillStyle = along === 0 ? INK.axis : INK.grid;
    pen.fillRect(0, Math.round(y), camera.width, 1);
    pen.fillStyle = INK.faint;
    pen.fillText(String(Number(across.toPrecision(12))), x + 4, camera.height - 5);
    if (y < camera.height - 16) pen.fillText(String(Number(along.toPrecision(12))), 4, y - 4);
  }
}

/**
 * Rings for players and for what is chosen, and as many names as fit without touching.
 * @param {CanvasRenderingContext2D} pen @param {[Point, number, number][]} marked @param {number} radius
 */
function drawMarks(pen, marked, radius) {
  /** @param {Point} point */
  const rank = (point) => (isChosen(point) ? 0 : point[4] ? 1 : 2);
  /** @type {[number, number, number][]} */
  const taken = [];
  pen.font = "11px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.lineJoin = "round";
  for (const [point, x, y] of marked.sort(([a], [b]) => rank(a) - rank(b))) {
    const [id, , , , player, name] = point;
    pen.lineWidth = 1.5;
    pen.strokeStyle = isChosen(point) ? INK.chosen : INK.text;
    if (rank(point) < 2) circle(pen, x, y, radius + (isChosen(point) ? 6 : 3.5)).stroke();
    if (taken.length === MOST_LABELS) continue;
    const letters = [...plain(name ?? (player ? nameOf(player) : `#${id}`))];
    const label = letters.slice(0, LONGEST_LABEL).join("") + (letters.length > LONGEST_LABEL ? "…" : "");
    const half = pen.measureText(label).width / 2;
    if (taken.some(([otherX, otherY, other]) => Math.abs(otherY - y) < 13 && Math.abs(otherX - x) < other + half + 4))
      continue;
    taken.push([x, y, half]);
    pen.lineWidth = 3;
    pen.strokeStyle = INK.back;
    pen.strokeText(label, x, y - radius - 10);
    pen.fillStyle = [INK.chosen, INK.text][rank(point)] ?? INK.faint;
    pen.fillText(label, x, y - radius - 10);
  }
}
