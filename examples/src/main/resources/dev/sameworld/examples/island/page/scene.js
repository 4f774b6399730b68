import { at, INK, slab } from "./art/brush.js";
import { drawGround } from "./art/ground.js";
import { drawRoom } from "./art/room.js";
import { drawSky, LIGHTS, SKIES } from "./art/sky.js";
import { Camera, TILT } from "./camera.js";
import { element, penOf } from "./dom.js";
import { ahead, FLOOR, siteOf } from "./map.js";
import { counterOf } from "./rules/clicks.js";

/** @import { World } from "/sameworld/index.js" */
/** @import { Figure } from "./figures.js" */
/** @import { Point } from "./map.js" */

/** Draws the land on one canvas, and the sky on another behind it, so that each can have its own light. */
export class Scene {
  #land = element("land", HTMLCanvasElement);
  #sky = element("sky", HTMLCanvasElement);
  #pen = penOf(this.#land);
  #camera = new Camera(1, 1, { x: 0, y: 0 });
  /**
   * What the last frame drew, from back to front. Each is hidden below its floor.
   * @type {{ figure: Figure, x: number, y: number, scale: number, floor: number }[]}
   */
  #drawn = [];
  /** Where the player's feet were drawn. */
  #feet = { x: 0, y: 0 };

  /**
   * @param {World} world
   * @param {number} avatar
   * @param {Figure[]} figures
   * @param {Point | undefined} pointer
   * @param {number} seconds
   */
  draw(world, avatar, figures, pointer, seconds) {
    const here = world.place(avatar);
    const sky = world.singleton("Sky");
    if (!here) return;
    const site = siteOf(here.zone);
    const camera = new Camera(this.#land.clientWidth, this.#land.clientHeight, here);
    this.#camera = camera;
    this.#drawn = [];
    drawSky(this.#clear(this.#sky), camera, sky, site < 0 ? camera.horizon : camera.height / 2, seconds);
    this.#clear(this.#land);
    if (site < 0) this.#drawOutdoors(world, figures, seconds);
    else this.#drawIndoors(site, figures);

    const pointed = pointer && this.entityAt(pointer);
    this.#land.style.cursor = pointed ? "pointer" : "";
    for (const { figure, x, y, scale, floor } of this.#drawn) {
      const { visitor, entity, size } = figure;
      if (y - size.height * scale > floor) continue;
      if (visitor === avatar) this.#feet = { x, y };
      if (visitor) {
        const name = world.get(visitor, "Visitor").name + (visitor === world.avatar(world.host) ? " ★" : "");
        this.#label(name, x, y - (visitor === entity ? 5.4 : 6.4) * scale, visitor === avatar ? "#ffe066" : "#fffaf0");
      } else if (entity === pointed && world.has(entity, "Counter")) {
        const { left } = world.get(entity, "Counter");
        this.#label(`${left} / ${counterOf(world, entity).full}`, x, y - (size.height + 1) * scale, "#fffaf0");
      }
    }
  }

  /** The frontmost entity at a pixel, or 0. @param {Point} pixel */
  entityAt(pixel) {
    const hit = this.#drawn.findLast(({ figure: { size }, x, y, scale, floor }) => {
      const [across, up] = [(pixel.x - x) / scale, (y - pixel.y) / scale];
      return size.height > 1 && pixel.y < floor && Math.abs(across) < size.halfWidth && up > -1 && up < size.height;
    });
    return hit?.figure.entity ?? 0;
  }

  /** Where the entity's middle was drawn. @param {number} entity */
  pixelOf(entity) {
    const found = this.#drawn.find(({ figure }) => figure.entity === entity);
    return found && { x: found.x, y: found.y - (found.scale * found.figure.size.height) / 2 };
  }

  /** The direction on the ground from the player to a pixel. @param {Point} pixel */
  directionOf({ x, y }) {
    return Math.atan2((y - this.#feet.y) / TILT, x - this.#feet.x);
  }

  /** @type {(world: World, figures: Figure[], seconds: number) => void} */
  #drawOutdoors(world, figures, seconds) {
    const [pen, camera, sky] = [this.#pen, this.#camera, world.singleton("Sky")];
    const shown = figures.filter(({ pose }) => camera.shows(pose));
    const beyond = shown.filter(({ pose }) => pose.y < camera.bounds.north);
    /** @type {(figure: Figure, floor?: number) => void} */
    const place = (figure, floor) =>
      this.#place(figure, camera.toScreen(figure.pose), camera.scaleAt(figure.pose), floor);
    for (const figure of beyond) place(figure, camera.horizon);
    drawGround(pen, camera, SKIES[sky.colour].sea, seconds);
    for (const figure of shown.slice(beyond.length)) place(figure);

    const light = LIGHTS[sky.light];
    at(pen, 0, 0, 1, () => {
      pen.globalCompositeOperation = "source-atop";
      if (light.land) slab(pen, light.land, 0, 0, camera.width, camera.height);
      pen.globalCompositeOperation = "lighter";
      for (const { figure } of light.lamps ? this.#drawn : []) {
        const { entity, visitor, pose, level } = figure;
        if (visitor) this.#glow(visitor === entity ? pose : ahead(pose, pose.heading, 6), 9);
        else if (level && world.has(entity, "Building")) this.#glow({ x: pose.x, y: pose.y - 3 }, 10 * level);
      }
    });
  }

  /** @type {(site: number, figures: Figure[]) => void} */
  #drawIndoors(site, figures) {
    const pen = this.#pen;
    const { width, height } = this.#camera;
    const scale = Math.min(width / (2 * FLOOR.halfWidth + 3), height / 34);
    const door = { x: width / 2, y: height / 2 + 11 * scale };
    slab(pen, "#2b2740", 0, 0, width, height);
    at(pen, door.x, door.y, scale, () => drawRoom(pen, site));
    for (const figure of figures) {
      this.#place(figure, { x: door.x + figure.pose.x * scale, y: door.y + figure.pose.y * TILT * scale }, scale);
    }
  }

  /** @type {(figure: Figure, pixel: Point, scale: number, floor?: number) => void} */
  #place(figure, { x, y }, scale, floor = Number.POSITIVE_INFINITY) {
    at(this.#pen, x, y, scale, () => figure.draw(this.#pen));
    this.#drawn.push({ figure, x, y, scale, floor });
  }

  /** @type {(spot: Point, units: number) => void} */
  #glow(spot, units) {
    const { x, y } = this.#camera.toScreen(spot);
    // It dies away over the horizon, or it would shine through the ground.
    const beyond = Math.max(0, this.#camera.bounds.north - spot.y);
    const radius = Math.max(0, units - beyond / 2) * this.#camera.scaleAt(spot);
    const fade = this.#pen.createRadialGradient(x, y, 0, x, y, radius);
    fade.addColorStop(0, "#ffb04a50");
    fade.addColorStop(1, "#ffb04a00");
    this.#pen.fillStyle = fade;
    this.#pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  /** @type {(text: string, x: number, y: number, colour: string) => void} */
  #label(text, x, y, colour) {
    const pen = this.#pen;
    Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    const width = pen.measureText(text).width + 14;
    slab(pen, colour, x - width / 2, y - 10, width, 19, 10);
    pen.fillStyle = INK;
    pen.fillText(text, x, y);
  }

  /** Gives a canvas as many pixels as it covers, and returns its pen in CSS pixels. @param {HTMLCanvasElement} canvas */
  #clear(canvas) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = penOf(canvas);
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    return pen;
  }
}
