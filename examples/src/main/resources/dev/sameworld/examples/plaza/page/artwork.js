// Shapes and colours, in metres from the fountain. Nothing here knows of the network.

const TURN = 2 * Math.PI;
const SHADOW = "#2b2a3326";
const PAVING_RINGS = 7;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{ fountainRadius: number, radius: number }} grounds
 * @param {number} nowMs
 */
export function drawGrounds(pen, { fountainRadius, radius }, nowMs) {
  pen.fillStyle = "#7fae6e";
  pen.fillRect(-1000, -1000, 2000, 2000);
  drawPaving(pen, fountainRadius, radius);
  drawHedge(pen, radius);
  drawTrees(pen, radius);
  drawFountain(pen, fountainRadius, nowMs);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{ x: number, y: number, angle: number, hue: number, bot: boolean, away: boolean, own: boolean }} walker
 */
export function drawWalker(pen, { x, y, angle, hue, bot, away, own }) {
  const size = bot ? 0.4 : 0.5;
  pen.save();
  pen.globalAlpha = away ? 0.4 : 1;
  pen.translate(x, y);
  if (own) ring(pen, 0.76, 0.09, `oklch(0.58 0.16 ${hue})`);
  disc(pen, 0.07, 0.12, size + 0.05, SHADOW);
  disc(pen, 0, 0, size + 0.05, "#fffdf8");
  disc(pen, 0, 0, size, bot ? `oklch(0.68 0.04 ${hue})` : `oklch(0.64 0.17 ${hue})`);
  pen.rotate(angle);
  for (const side of [-1, 1]) {
    disc(pen, size * 0.42, side * size * 0.36, size * 0.27, "#fff");
    disc(pen, size * 0.53, side * size * 0.36, size * 0.14, "#2b2a33");
  }
  pen.restore();
}

/** @type {(pen: CanvasRenderingContext2D, inner: number, outer: number) => void} */
function drawPaving(pen, inner, outer) {
  const width = (outer - inner) / PAVING_RINGS;
  for (let row = PAVING_RINGS - 1; row >= 0; row--) {
    const [from, to] = [inner + row * width, inner + (row + 1) * width];
    disc(pen, 0, 0, to + 0.02, row % 3 === 0 ? "#e4d3b4" : "#efe3cb");
    ring(pen, to, 0.05, "#d5c3a1");
    const slabs = Math.round((from * TURN) / 2);
    pen.beginPath();
    for (let slab = 0; slab < slabs; slab++) {
      const bearing = (slab * TURN) / slabs + row;
      pen.moveTo(from * Math.cos(bearing), from * Math.sin(bearing));
      pen.lineTo(to * Math.cos(bearing), to * Math.sin(bearing));
    }
    pen.stroke();
  }
}

/** @type {(pen: CanvasRenderingContext2D, radius: number) => void} */
function drawHedge(pen, radius) {
  ring(pen, radius + 0.5, 1.3, SHADOW);
  ring(pen, radius + 0.5, 1, "#47794b");
  const blossoms = ["#f6d5dd", "#5f9460", "#fbe9a7", "#5f9460"];
  for (let index = 0; index < 96; index++) {
    const [bearing, distance] = [(index * TURN) / 96, radius + 0.5 + 0.24 * Math.sin(index * 2.4)];
    const size = index % 2 ? 0.22 : 0.1;
    disc(pen, distance * Math.cos(bearing), distance * Math.sin(bearing), size, blossoms[index % blossoms.length]);
  }
}

/** @type {(pen: CanvasRenderingContext2D, radius: number) => void} */
function drawTrees(pen, radius) {
  for (let index = 0; index < 70; index++) {
    // A sunflower's spiral: scattered to the eye, and never crowded.
    const [bearing, distance] = [index * 2.39996, Math.sqrt((radius + 3.2) ** 2 + index * 13)];
    const [x, y, size] = [distance * Math.cos(bearing), distance * Math.sin(bearing), 1.4 + 0.4 * Math.sin(index * 7)];
    disc(pen, x + 0.25, y + 0.4, size, SHADOW);
    disc(pen, x, y, size, index % 3 ? "#55894f" : "#68994a");
    disc(pen, x - size * 0.2, y - size * 0.22, size * 0.62, index % 3 ? "#659a5b" : "#7dac57");
  }
}

/** @type {(pen: CanvasRenderingContext2D, radius: number, nowMs: number) => void} */
function drawFountain(pen, radius, nowMs) {
  disc(pen, 0.1, 0.18, radius, SHADOW);
  disc(pen, 0, 0, radius, "#f8f4ea");
  disc(pen, 0, 0, radius - 0.35, "#6dbbd0");
  for (let ripple = 0; ripple < 3; ripple++) {
    const age = (nowMs / 3600 + ripple / 3) % 1;
    ring(pen, 0.5 + age * (radius - 0.9), 0.07, `rgb(255 255 255 / ${0.7 * (1 - age)})`);
  }
  disc(pen, 0, 0, 0.55, "#f8f4ea");
  disc(pen, 0, 0, 0.3, "#b5e2ee");
}

/** @type {(pen: CanvasRenderingContext2D, x: number, y: number, radius: number, colour: string) => void} */
function disc(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

/** @type {(pen: CanvasRenderingContext2D, radius: number, width: number, colour: string) => void} */
function ring(pen, radius, width, colour) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(0, 0, radius, 0, TURN);
  pen.stroke();
}
