import { penOf } from "../panels.js";
import { disc, glow, noise } from "./shapes.js";

/** @typedef {import("./shapes.js").Pen} Pen */
/** @typedef {import("/sameworld/index.js").World} World */
/** @typedef {import("../scene.js").View} View */

const NIGHT = [54, 70, 150];
const NOON = [255, 255, 255];
/** The colour of the light at these hours. @type {[number, number[]][]} */
const DAYLIGHT = [
  [0, NIGHT],
  [4.5, NIGHT],
  [6, [236, 176, 160]],
  [8, NOON],
  [17, NOON],
  [19, [255, 190, 135]],
  [21, NIGHT],
  [24, NIGHT],
];

/** @type {Record<string, number[]>} */
const GRASS = { SPRING: [128, 180, 96], SUMMER: [138, 174, 82], AUTUMN: [166, 164, 88], WINTER: [222, 232, 236] };
/** @type {Record<string, number>} */
const GLOOM = { CLEAR: 0, CLOUDY: 0.5, RAIN: 1, SNOW: 0.5 };

/** Light is soft, so it is drawn small and stretched. */
const LIGHT_DOTS_TO_A_METRE = 6;

/** @type {(from: number[], to: number[], share: number) => number[]} */
const mix = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share);

/** Daylight, firelight and weather. It eases towards what the server says, which changes only once a second. */
export class Sky {
  grass = GRASS.SPRING;
  #light = NOON;
  /** How hard it rains and snows, and how dull it is, each from 0 to 1. */
  #weather = [0, 0, 0];
  #started = false;
  #lights = penOf(document.createElement("canvas"));

  /** @type {(world: World, seconds: number) => void} */
  follow(world, seconds) {
    const { season, minute } = world.singleton("Calendar");
    const { sky } = world.singleton("Weather");
    const next = DAYLIGHT.findIndex(([hour]) => hour > minute / 60);
    const [[fromHour, from], [toHour, to]] = DAYLIGHT.slice(next - 1);
    const share = this.#started ? Math.min(1, seconds) : 1;
    this.#started = true;
    this.#light = mix(this.#light, mix(from, to, (minute / 60 - fromHour) / (toHour - fromHour)), share);
    this.#weather = mix(this.#weather, [Number(sky === "RAIN"), Number(sky === "SNOW"), GLOOM[sky] ?? 0], share);
    this.grass = mix(this.grass, GRASS[season] ?? GRASS.SPRING, share);
  }

  /** @type {(pen: Pen, world: World, view: View) => void} */
  draw(pen, world, view) {
    const [rain, snow, gloom] = this.#weather;
    const dark = Math.min(1, (255 - this.#light[1]) / (255 - NIGHT[1]));
    if (dark > 0.01 || gloom > 0.01) this.#drawLight(pen, world, view, dark, gloom);

    pen.beginPath();
    for (const { x, y } of motes(view, 260 * rain, -3, 17)) {
      pen.moveTo(x, y);
      pen.lineTo(x - 0.11, y + 0.6);
    }
    pen.strokeStyle = `rgb(214 230 255 / ${0.55 - 0.25 * dark})`;
    pen.lineWidth = 0.03;
    pen.stroke();
    for (const { x, y, i } of motes(view, 200 * snow, -0.5, 1.6)) {
      disc(pen, "#fffd", x + 0.3 * Math.sin(view.time + i), y, 0.04 + 0.05 * noise(i, 3));
    }
    if (world.singleton("Calendar").season === "WINTER") return;
    for (const { x, y, i } of motes(view, 30 * dark * dark * (1 - gloom), 0.15, -0.1)) {
      glow(
        pen,
        "225 255 140",
        Math.max(0, Math.sin(view.time * 1.2 + i * 2)),
        x + 0.5 * Math.sin(view.time * 0.7 + i),
        y,
        0.11,
      );
    }
  }

  /** @type {(pen: Pen, world: World, view: View, dark: number, gloom: number) => void} */
  #drawLight(pen, world, view, dark, gloom) {
    const lights = this.#lights;
    const [left, top, width, height] = [
      view.x - view.halfWidth,
      view.y - view.halfHeight,
      2 * view.halfWidth,
      2 * view.halfHeight,
    ];
    // Sizing a canvas clears it too.
    lights.canvas.width = Math.ceil(width * LIGHT_DOTS_TO_A_METRE);
    lights.canvas.height = Math.ceil(height * LIGHT_DOTS_TO_A_METRE);
    lights.scale(lights.canvas.width / width, lights.canvas.height / height);
    lights.translate(-left, -top);
    lights.fillStyle = `rgb(${this.#light.map((value, i) => value * (1 - gloom * [0.32, 0.27, 0.15][i])).join(" ")})`;
    lights.fillRect(left, top, width, height);

    world.each(["Position", "Survivor"], (_, { x, y }) => glow(lights, "200 200 235", 0.5 * dark, x, y - 0.6, 4.5));
    world.each(["Position", "Burning"], (fire, { x, y }) => {
      const flicker = 0.15 * Math.sin(view.time * 9 + fire) + 0.1 * Math.sin(view.time * 23);
      glow(lights, "255 186 132", Math.max(dark, 0.5 * gloom), x, y - 0.3, 7 + flicker);
    });
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(lights.canvas, left, top, width, height);
    pen.globalCompositeOperation = "lighter";
    world.each(["Position", "Burning"], (_, { x, y }) => glow(pen, "255 96 24", 0.32 * dark, x, y - 0.3, 4.5));
    pen.globalCompositeOperation = "source-over";
  }
}

/**
 * Specks that drift over the ground, in metres a second, and wrap round the window.
 * @type {(view: View, count: number, east: number, south: number) => { x: number, y: number, i: number }[]}
 */
function motes({ x, y, halfWidth, halfHeight, time }, count, east, south) {
  /** @type {(value: number, centre: number, half: number) => number} */
  const wrap = (value, centre, half) => value - 2 * half * Math.round((value - centre) / (2 * half));
  return Array.from({ length: Math.floor(count) }, (_, i) => {
    const travelled = time * (0.75 + 0.5 * noise(i, 2));
    return {
      x: wrap(1000 * noise(i) + east * travelled, x, halfWidth + 1),
      y: wrap(1000 * noise(i, 1) + south * travelled, y, halfHeight + 1),
      i,
    };
  });
}
