import { chance } from "../map.js";
import { at, oval, shape } from "./brush.js";

/** @import { Pen } from "./brush.js" */

export const SKIES = [
  { name: "Blue", high: "#58aef0", low: "#d6f1ff", sea: "#45b3d9" },
  { name: "Mint", high: "#4cc9b8", low: "#e6ffe9", sea: "#35b8b0" },
  { name: "Gold", high: "#f5b942", low: "#fff4cf", sea: "#62b8b4" },
  { name: "Coral", high: "#f7797d", low: "#ffe3c2", sea: "#6ba7cc" },
  { name: "Violet", high: "#8a6fe0", low: "#ffd9f2", sea: "#6d8fe0" },
  { name: "Grey", high: "#8492a6", low: "#e3e8ee", sea: "#6697ad" },
];

/** Where the sun is, from -1 to 1 across the sky, and what is laid over the land and over the sky. */
export const LIGHTS = [
  { name: "Dawn", sun: -0.95, land: "#c8608a30", sky: "#ff8f7050", lamps: false },
  { name: "Morning", sun: -0.55, land: "#ffe9a814", sky: "#ffffff18", lamps: false },
  { name: "Noon", sun: 0.1, lamps: false },
  { name: "Afternoon", sun: 0.6, land: "#ff9d3c22", sky: "#ffb35c30", lamps: false },
  { name: "Dusk", sun: 0.95, land: "#4d246e5c", sky: "#70286e88", lamps: true },
  { name: "Night", sun: -0.3, land: "#0f164aa0", sky: "#0a0f35e0", lamps: true, moon: true },
];

/**
 * @param {Pen} pen
 * @param {import("../camera.js").Camera} camera
 * @param {{ colour: number, light: number }} sky
 * @param {number} bottom the lowest row that shows
 * @param {number} seconds
 */
export function drawSky(pen, { width, scale, focus }, sky, bottom, seconds) {
  const [{ high, low }, light] = [SKIES[sky.colour], LIGHTS[sky.light]];
  const fade = pen.createLinearGradient(0, 0, 0, bottom);
  fade.addColorStop(0, high);
  fade.addColorStop(1, low);
  for (const style of light.sky ? [fade, light.sky] : [fade]) {
    pen.fillStyle = style;
    pen.fillRect(0, 0, width, bottom + 1);
  }
  for (let star = 0; light.lamps && star < 70; star++) {
    const size = 1 + 0.5 * Math.sin(2 * seconds + star);
    oval(pen, light.moon ? "#fff" : "#fff6", width * chance(star, 0), bottom * chance(star, 1), size);
  }
  at(pen, width * (0.5 + 0.27 * light.sun), bottom * (0.3 + 0.62 * light.sun ** 2), scale, () => {
    for (const radius of [3.9, 3]) oval(pen, light.moon ? "#ffffff0c" : "#fff6c840", 0, 0, radius);
    if (light.moon) shape(pen, "#fff6d8", "M.4 -2A2 2 0 1 0 2 .6A1.6 1.6 0 0 1 .4 -2");
    else oval(pen, "#fff3b0", 0, 0, 2.1);
  });
  const span = width + 24 * scale;
  for (let cloud = 0; cloud < 6; cloud++) {
    const drift = (span * cloud) / 6 + scale * (seconds * (0.3 + 0.3 * chance(cloud, 2)) + 0.15 * (200 - focus.x));
    at(
      pen,
      (drift % span) - 12 * scale,
      bottom * (0.3 + 0.55 * chance(cloud, 3)),
      scale * (0.6 + chance(cloud, 4) / 2),
      () =>
        shape(
          pen,
          light.lamps ? "#ffffff22" : "#ffffffd0",
          "M-4 0a1.3 1.3 0 0 1 .3 -2.5a2.3 2.3 0 0 1 4.3 -.9a1.7 1.7 0 0 1 2.9 1.1a1.2 1.2 0 0 1 .3 2.3z",
        ),
    );
  }
}
