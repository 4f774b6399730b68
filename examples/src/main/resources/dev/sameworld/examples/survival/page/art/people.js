import { disc, line, polygon, shadow } from "./shapes.js";

/** @type {Record<string, { coat: string, trim: string, skin: string, hair: string }>} */
const LOOKS = {
  FORAGER: { coat: "#3f7fb5", trim: "#efd58a", skin: "#e9b98f", hair: "#7a4526" },
  FIREKEEPER: { coat: "#c8502f", trim: "#ffc55a", skin: "#9c6643", hair: "#26201e" },
  HUNTER: { coat: "#6f568f", trim: "#d9cdb8", skin: "#cf9a6e", hair: "#4e3b69" },
};

/**
 * Facing east.
 * @param {import("./shapes.js").Pen} pen
 * @param {string} calling
 * @param {{ stride: number, swing: number, spear?: boolean, fallen?: boolean }} pose
 */
export function drawPerson(pen, calling, { stride, swing, spear, fallen }) {
  const { coat, trim, skin, hair } = LOOKS[calling] ?? LOOKS.FORAGER;
  shadow(pen, 0.42);
  if (fallen) pen.transform(0, -1, 1, 0, 0.7, -0.1);
  for (const side of [-1, 1]) line(pen, "#43342a", 0.16, 0.1 * side, -0.45, 0.1 * side + 0.22 * stride * side, -0.04);
  pen.translate(0.1 * swing, -0.05 * Math.abs(stride));
  line(pen, skin, 0.12, -0.2, -0.85, -0.29 + 0.15 * stride, -0.55);
  polygon(pen, coat, -0.2, -1.02, 0.2, -1.02, 0.29, -0.36, -0.29, -0.36);
  line(pen, trim, 0.07, -0.23, -0.57, 0.23, -0.57);

  if (calling === "HUNTER") polygon(pen, hair, -0.5, -1.2, -0.1, -1.55, 0, -1);
  disc(pen, hair, -0.02, -1.25, 0.31);
  disc(pen, skin, 0.05, -1.19, 0.235, 0.22);
  for (const x of [0.02, 0.18]) disc(pen, "#2a201c", x, -1.2, 0.03, fallen ? 0.008 : 0.04);
  if (calling === "FORAGER") {
    disc(pen, "#d9b965", 0, -1.5, 0.24, 0.17);
    disc(pen, trim, 0, -1.42, 0.46, 0.09);
  } else if (calling === "FIREKEEPER") {
    disc(pen, hair, -0.14, -1.56, 0.13);
    line(pen, trim, 0.09, 0.18, -0.97, -0.17, -0.97, -0.36 - 0.08 * stride, -0.8);
  }

  const [handX, handY] = [0.3 - 0.15 * stride + 0.28 * swing, -0.55 - 0.4 * swing];
  if (spear) {
    const [tipX, tipY] = [handX + 0.15 + 0.85 * swing, handY - 1 + 0.9 * swing];
    line(pen, "#8a6238", 0.055, handX - (tipX - handX) / 2, handY - (tipY - handY) / 2, tipX, tipY);
    disc(pen, "#d5dadc", tipX, tipY, 0.15, 0.06, Math.atan2(tipY - handY, tipX - handX));
  }
  line(pen, skin, 0.12, 0.2, -0.85, handX, handY);
}
