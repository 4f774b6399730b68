// What lies flat: grass, zones, ponds, dens and the valley's rim.

import { GRAVEL, HEATHER, TRAIL } from "./cover.js";
import { drawRock } from "./nature.js";
import { disc, glow, line, noise, patch, polygon, TURN } from "./shapes.js";

/** @typedef {import("./shapes.js").Pen} Pen */
/** @typedef {import("../scene.js").View} View */

const FLOWERS = ["#fdf6e3", "#f7d358", "#e9a6c6", "#b9c8f7"];

/** @type {(pen: Pen, world: import("/sameworld/index.js").World, cover: import("./cover.js").Cover, view: View, sky: import("./sky.js").Sky) => void} */
export function drawTerrain(pen, world, cover, view, sky) {
  pen.fillStyle = `rgb(${sky.grass.join(" ")})`;
  pen.fillRect(
    view.x - view.halfWidth - 1,
    view.y - view.halfHeight - 1,
    2 * view.halfWidth + 2,
    2 * view.halfHeight + 2,
  );
  eachCell(view, 7, (x, y, random) => {
    patch(pen, random(2) < 0.5 ? "#f4f7a012" : "#14502a10", x, y, 2 + 3 * random(3), 1000 * random(4), 0.13);
  });
  const winter = world.singleton("Calendar").season === "WINTER";
  cover.draw(pen, winter ? 0.2 : 0.5);
  eachCell(view, 1.9, (x, y, random) => {
    const ground = cover.at(x, y);
    const lean = 0.05 * Math.sin(view.time * 1.6 + x * 0.4);
    if (ground === GRAVEL || ground === TRAIL) {
      for (const n of [2, 4]) disc(pen, "#6f6a5e66", x + random(n) - 0.5, y + random(n + 1) - 0.5, 0.1, 0.07);
    } else if (ground === HEATHER && !winter) {
      for (const n of [2, 4, 6]) disc(pen, "#b77fc4", x + 0.4 * random(n), y + 0.3 * random(n + 1), 0.07, 0.1);
    } else if (random(2) < 0.6) {
      line(
        pen,
        "#1e5a2838",
        0.05,
        x - 0.14 + lean,
        y - 0.17,
        x - 0.04,
        y,
        x + lean,
        y - 0.26,
        x + 0.04,
        y,
        x + 0.15 + lean,
        y - 0.15,
      );
    } else if (random(2) < 0.75 && !winter) {
      for (const side of [-0.14, 0.12])
        disc(pen, FLOWERS[Math.floor(random(3) * 4)], x + side + lean, y + side * random(4), 0.06);
    }
  });

  world.each(["Position", "WeatherZone"], (_, { x, y }, { radius, celsius }) => {
    glow(pen, celsius < 0 ? "228 242 255" : "255 206 96", celsius < 0 ? 0.95 : 0.55, x, y, radius * 1.15);
  });
  world.each(["Position", "Spawner"], (den, { x, y }, { species }) => drawDen(pen, x, y, species, den));
  world.each(["Position", "Footprint", "Water"], (pond, { x, y }, { radius }) =>
    drawPond(pen, x, y, radius, pond, view.time),
  );
  drawRim(pen, world.singleton("Valley").radius, view);
}

/** Visits a random point of each cell in view. @type {(view: View, size: number, visit: (x: number, y: number, random: (n: number) => number) => void) => void} */
function eachCell({ x, y, halfWidth, halfHeight }, size, visit) {
  for (let row = Math.floor((y - halfHeight) / size) - 1; row * size < y + halfHeight + size; row++) {
    for (let column = Math.floor((x - halfWidth) / size) - 1; column * size < x + halfWidth + size; column++) {
      const random = (n = 0) => noise(column, row, n);
      visit((column + random(0)) * size, (row + random(1)) * size, random);
    }
  }
}

/** @type {(pen: Pen, x: number, y: number, radius: number, seed: number, time: number) => void} */
function drawPond(pen, x, y, radius, seed, time) {
  patch(pen, "#d9c89655", x, y, radius + 0.95, seed + 1, 0.04);
  patch(pen, "#dccb98", x, y, radius + 0.5, seed, 0.025);
  patch(pen, "#cfeef0", x, y, radius + 0.03 * Math.sin(time * 1.3), seed, 0.015);
  patch(pen, "#6cc0d4", x, y, radius - 0.12, seed, 0.015);
  patch(pen, "#54a9cb", x, y, radius * 0.78, seed + 2, 0.04);
  patch(pen, "#4596c0", x, y, radius * 0.5, seed + 3, 0.07);
  for (let i = 0; i < 12; i++) {
    const [angle, out] = [TURN * noise(seed, i), radius * (0.25 + 0.55 * noise(seed, i, 1))];
    const [atX, atY] = [x + Math.cos(angle) * out + 0.1 * Math.sin(time * 0.6 + i), y + Math.sin(angle) * out];
    if (i < 3) {
      disc(pen, "#4f9a52", atX, atY, 0.28, 0.2);
      disc(pen, i ? "#63b062" : "#f6c9dc", atX + 0.05, atY - 0.04, 0.1, 0.08);
    } else {
      line(
        pen,
        `rgb(255 255 255 / ${0.25 + 0.25 * Math.sin(time * 1.5 + i * 2)})`,
        0.05,
        atX - 0.22,
        atY,
        atX + 0.22,
        atY,
      );
    }
  }
}

/** @type {(pen: Pen, x: number, y: number, species: string, seed: number) => void} */
function drawDen(pen, x, y, species, seed) {
  patch(pen, species === "DEER" ? "#c2b46c99" : "#8f7450aa", x, y, 0.95, seed, 0.08);
  if (species === "DEER") {
    for (let i = -2; i <= 2; i++)
      line(pen, "#e2d490", 0.05, x + i * 0.25 - 0.15, y + 0.25, x + i * 0.25 + 0.15, y - 0.25);
    return;
  }
  const size = species === "WOLF" ? 0.75 : 0.45;
  disc(pen, species === "WOLF" ? "#767b80" : "#a3855c", x, y - 0.1, size * 1.15, size * 0.8);
  disc(pen, "#2a211b", x, y + 0.05, size * 0.65, size * 0.45);
}

/** The cliffs that close the valley. @type {(pen: Pen, radius: number, view: View) => void} */
function drawRim(pen, radius, view) {
  if (Math.hypot(view.x, view.y) + Math.hypot(view.halfWidth, view.halfHeight) < radius) return;
  for (const [tier, colour] of ["#5d666b", "#757e82", "#8d9598", "#a7aeb0"].entries()) {
    const points = [];
    for (let i = 0; i <= 360; i++) {
      const out = radius + tier * 2.2 + noise(i % 360, tier) * (0.5 + tier * 0.5);
      points.push(Math.cos((TURN * i) / 360) * out, Math.sin((TURN * i) / 360) * out);
    }
    const far = 2 * radius;
    polygon(pen, colour, ...points, far, 0, far, -far, -far, -far, -far, far, far, far, far, 0);
  }
  eachCell(view, 2.4, (x, y, random) => {
    if (Math.hypot(x, y) < radius + 1.5) return;
    pen.save();
    pen.translate(x, y);
    drawRock(pen, 0.6 + 0.9 * random(2), 1 + 1.6 * random(2), 1000 * random(3));
    pen.restore();
  });
}
