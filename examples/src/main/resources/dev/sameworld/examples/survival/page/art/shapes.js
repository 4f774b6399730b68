// Everything is drawn in metres, from the point on which it stands.

/** @typedef {CanvasRenderingContext2D} Pen */

export const TURN = 2 * Math.PI;

/** @type {(pen: Pen, colour: string, x: number, y: number, width: number, height?: number, tilt?: number) => void} */
export function disc(pen, colour, x, y, width, height = width, tilt = 0) {
  pen.beginPath();
  pen.ellipse(x, y, width, height, tilt, 0, TURN);
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, points: number[]) => void} */
function trace(pen, points) {
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
}

/** @type {(pen: Pen, colour: string, ...points: number[]) => void} */
export function polygon(pen, colour, ...points) {
  trace(pen, points);
  pen.fillStyle = colour;
  pen.fill();
}

/** @type {(pen: Pen, colour: string, width: number, ...points: number[]) => void} */
export function line(pen, colour, width, ...points) {
  trace(pen, points);
  pen.lineCap = pen.lineJoin = "round";
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @type {(pen: Pen, width: number) => void} */
export function shadow(pen, width) {
  disc(pen, "#10241838", 0, 0.05, width, width * 0.45);
}

/** A disc that fades to its edge. @type {(pen: Pen, rgb: string, alpha: number, x: number, y: number, radius: number) => void} */
export function glow(pen, rgb, alpha, x, y, radius) {
  const fade = pen.createRadialGradient(x, y, 0, x, y, radius);
  fade.addColorStop(0, `rgb(${rgb} / ${alpha})`);
  fade.addColorStop(0.55, `rgb(${rgb} / ${alpha * 0.6})`);
  fade.addColorStop(1, `rgb(${rgb} / 0)`);
  pen.fillStyle = fade;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** From 0 to 1, and always the same for the same integers. @type {(a: number, b?: number, c?: number) => number} */
export function noise(a, b = 0, c = 0) {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(c + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** A rounded patch whose edge wanders by a share of its radius. @type {(pen: Pen, colour: string, x: number, y: number, radius: number, seed: number, wander: number) => void} */
export function patch(pen, colour, x, y, radius, seed, wander) {
  const points = [];
  for (let i = 0; i < 40; i++) {
    const angle = (TURN * i) / 40;
    const wave = Math.sin(3 * angle + TURN * noise(seed)) + 0.6 * Math.sin(5 * angle + TURN * noise(seed, 1));
    points.push(x + Math.cos(angle) * radius * (1 + wander * wave), y + Math.sin(angle) * radius * (1 + wander * wave));
  }
  polygon(pen, colour, ...points);
}
