// A map of all that this client has been sent, which makes the sight distances plain to see.

import { disc } from "./art/shapes.js";
import { radiusOf } from "./ground.js";
import { element, penOf } from "./panels.js";

const canvas = element("map", HTMLCanvasElement);
const pen = penOf(canvas);
let drawnTick = -Infinity;

/** Component, colour and least radius, from the bottom up. @type {[string, string, number][]} */
const MARKS = [
  ["Crag", "#7d8489", 0],
  ["Water", "#5db4dc", 0],
  ["Resource", "#6fa35a", 0.9],
  ["Pickup", "#e8dca8", 0.7],
  ["Spawner", "#8a6a4a", 1.8],
  ["Animal", "#e0a878", 1.2],
  ["Structure", "#ff9440", 2],
  ["Survivor", "#ffffff", 2.4],
];

/** @type {(world: import("/sameworld/index.js").World, cover: import("./art/cover.js").Cover, avatar: number) => void} */
export function drawMap(world, cover, avatar) {
  if (Math.abs(world.tick - drawnTick) < 4) return;
  drawnTick = world.tick;
  const { radius } = world.singleton("Valley");
  const scale = canvas.width / 2 / (radius + 3);
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  disc(pen, "#2b4430", 0, 0, radius);
  pen.clip();
  cover.draw(pen, 0.15);
  world.each(["Position", "WeatherZone"], (_, { x, y }, zone) => {
    disc(pen, zone.celsius < 0 ? "#cfeaff40" : "#ffd06040", x, y, zone.radius);
  });
  for (const [component, colour, least] of MARKS) {
    world.each(["Position", component], (thing, { x, y }) =>
      disc(pen, colour, x, y, Math.max(least, radiusOf(world, thing))),
    );
  }
  const { x, y } = world.get(avatar, "Position");
  disc(pen, "#ffd75e", x, y, 3);
}
