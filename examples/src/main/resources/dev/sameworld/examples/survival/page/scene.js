import { drawAnimal } from "./art/animals.js";
import { drawPickup, drawStructure } from "./art/camp.js";
import { drawCrag, drawResource } from "./art/nature.js";
import { drawPerson } from "./art/people.js";
import { Sky } from "./art/sky.js";
import { drawTerrain } from "./art/terrain.js";
import { distance, radiusOf } from "./ground.js";
import { Overlay } from "./overlay.js";
import { penOf } from "./panels.js";
import { ACTION_MS } from "./twins.js";

/** @typedef {import("/sameworld/index.js").World} World */
/** @typedef {import("./ground.js").Point} Point */
/**
 * What one frame looks at: a centre and half its size in metres, the pixels to a metre, and the time in seconds.
 * @typedef {{ x: number, y: number, halfWidth: number, halfHeight: number, scale: number, time: number }} View
 */
/** @typedef {{ at: Point, facing: number, metres: number, pace: number }} Gait worked out from movement, so none is sent */

/** No corner of the window is further than the shortest sight distance, so nothing pops up. */
const METRES_TO_A_CORNER = 19;
const LEAST_PIXELS_TO_A_METRE = 32;
/** Tall things show from this far outside the window. */
const MARGIN_METRES = 6;

/** Draws the world round the avatar. */
export class Scene {
  #canvas;
  #pen;
  #sky = new Sky();
  #overlay = new Overlay();
  /** @type {View} */
  #view = { x: 0, y: 0, halfWidth: 1, halfHeight: 1, scale: 1, time: 0 };
  /** @type {Map<number, Gait>} */
  #gaits = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = penOf(canvas);
  }

  /** @param {import("/sameworld/index.js").Client} client */
  listenTo(client) {
    client.onRemoved("Position", (entity) => this.#gaits.delete(entity));
    this.#overlay.listenTo(client);
  }

  /** @param {Point} pixel */
  toMetres(pixel) {
    const { x, y, halfWidth, halfHeight, scale } = this.#view;
    return { x: x - halfWidth + pixel.x / scale, y: y - halfHeight + pixel.y / scale };
  }

  /** @type {(world: World, cover: import("./art/cover.js").Cover, avatar: number, aim: import("./hands.js").Aim, nowMs: number) => void} */
  draw(world, cover, avatar, aim, nowMs) {
    const pen = this.#pen;
    const centre = world.get(avatar, "Position");
    const seconds = Math.min(0.25, nowMs / 1000 - this.#view.time);
    const view = this.#lookAt(centre, nowMs / 1000);
    const things = world
      .near(centre, Math.hypot(view.halfWidth, view.halfHeight) + MARGIN_METRES)
      .map((entity) => ({ entity, at: world.get(entity, "Position") }))
      .sort((a, b) => a.at.y - b.at.y);

    this.#sky.follow(world, seconds);
    drawTerrain(pen, world, cover, view, this.#sky);
    this.#overlay.drawUnder(pen, world, aim);
    for (const { entity, at } of things) {
      pen.save();
      pen.translate(at.x, at.y);
      this.#drawThing(world, entity, at, seconds);
      pen.restore();
    }
    this.#sky.draw(pen, world, view);
    this.#overlay.drawOver(pen, world, avatar, aim, view);
  }

  /** Sizes the canvas, and sets the pen to draw in metres. @type {(centre: Point, time: number) => View} */
  #lookAt({ x, y }, time) {
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(innerWidth * ratio), Math.round(innerHeight * ratio)];
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    const scale = Math.max(LEAST_PIXELS_TO_A_METRE, Math.hypot(innerWidth, innerHeight) / 2 / METRES_TO_A_CORNER);
    const dots = scale * ratio;
    this.#pen.setTransform(dots, 0, 0, dots, width / 2 - x * dots, height / 2 - y * dots);
    this.#pen.lineCap = this.#pen.lineJoin = "round";
    this.#view = { x, y, halfWidth: innerWidth / 2 / scale, halfHeight: innerHeight / 2 / scale, scale, time };
    return this.#view;
  }

  /** @type {(world: World, entity: number, at: Point, seconds: number) => void} */
  #drawThing(world, entity, at, seconds) {
    const pen = this.#pen;
    const { x, y, time } = this.#view;
    if (world.has(entity, "Resource")) {
      const { kind, left } = world.get(entity, "Resource");
      const hidesAvatar = Math.abs(at.x - x) < 1.5 && at.y > y && at.y - y < 4.2;
      const shake = this.#overlay.shake(entity, time);
      drawResource(pen, kind, {
        left,
        seed: entity,
        time,
        shake,
        hidesAvatar,
        season: world.singleton("Calendar").season,
      });
    } else if (world.has(entity, "Structure")) {
      drawStructure(pen, world.get(entity, "Structure").kind, world.has(entity, "Burning"), time + (entity % 7));
    } else if (world.has(entity, "Pickup")) {
      drawPickup(pen, world.get(entity, "Pickup").item, time + (entity % 7));
    } else if (world.has(entity, "Crag")) {
      const radius = radiusOf(world, entity);
      const hidesAvatar = Math.abs(at.x - x) < 0.7 * radius && at.y > y && at.y - y < 1.4 * radius;
      if (hidesAvatar) pen.globalAlpha = 0.6;
      drawCrag(pen, radius, entity);
    } else if (world.has(entity, "Animal") || world.has(entity, "Survivor")) {
      this.#drawWalker(world, entity, at, seconds);
    }
  }

  /** @type {(world: World, entity: number, at: Point, seconds: number) => void} */
  #drawWalker(world, entity, at, seconds) {
    const pen = this.#pen;
    const gait = this.#gaits.get(entity) ?? { at, facing: 1, metres: 0, pace: 0 };
    const moved = distance(gait.at, at);
    const target = world.get(world.get(entity, "Busy")?.target ?? 0, "Position");
    const towards = moved === 0 && target ? target.x - at.x : at.x - gait.at.x;
    if (Math.abs(towards) > moved / 4) gait.facing = Math.sign(towards);
    gait.pace += (Number(moved > 0.001) - gait.pace) * Math.min(1, seconds * 12);
    this.#gaits.set(entity, { ...gait, at, metres: gait.metres + moved });

    const stride = Math.sin(gait.metres * 3.4) * gait.pace;
    const swing = Math.sin(Math.PI * Math.min(1, (world.remainingMs(entity, "Busy") ?? 0) / ACTION_MS));
    pen.scale(gait.facing, 1);
    if (world.has(entity, "Animal")) {
      pen.translate(0.4 * swing + this.#overlay.shake(entity, this.#view.time), 0);
      drawAnimal(pen, world.get(entity, "Animal").species, stride);
      return;
    }
    if (world.has(entity, "Away")) pen.globalAlpha = 0.45;
    const spear = world.get(entity, "Inventory")?.items.has("spear");
    drawPerson(pen, world.get(entity, "Survivor").calling, { stride, swing, spear, fallen: world.has(entity, "Dead") });
  }
}
