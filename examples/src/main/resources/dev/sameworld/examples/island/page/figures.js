// Turns entities into things to draw, and eases what the state changes at a stroke.

import { at, oval, sink } from "./art/brush.js";
import { BUILDING_SIZE, drawBuilding } from "./art/buildings.js";
import { drawSparkles, MOVES } from "./art/moves.js";
import { drawPerson, PERSON_SIZE } from "./art/people.js";
import { drawPlant, PLANT_SIZE } from "./art/plants.js";
import { LIGHTS } from "./art/sky.js";
import { drawVehicle, imageOf, VEHICLE_SIZE } from "./art/vehicles.js";
import { isAround, poseOf } from "./effects.js";
import { Handover } from "./handover.js";
import { distance, inland } from "./map.js";
import { counterOf } from "./rules/clicks.js";
import { drivable, modelOf, riderOf } from "./rules/vehicles.js";

/** @import { World } from "/sameworld/index.js" */
/** @import { Pen } from "./art/brush.js" */
/** @import { Pose } from "./map.js" */

/**
 * @typedef {object} Figure
 * @property {number} entity
 * @property {Pose} pose
 * @property {{ halfWidth: number, height: number }} size
 * @property {(pen: Pen) => void} draw
 * @property {number} [visitor] the avatar that it is, or carries
 * @property {number} [level] how much of a plant or building is above the ground
 * @property {number} [stride] of a person's legs, as an angle
 * @property {Handover} [handover]
 */

export class Figures {
  /** Those of the last frame. @type {Map<number, Figure>} */
  #last = new Map();
  #effects;

  /** @param {import("./effects.js").Effects} effects */
  constructor(effects) {
    this.#effects = effects;
  }

  /**
   * All that is in the avatar's zone, from north to south.
   * @param {World} world
   * @param {number} avatar
   * @param {number} seconds since the last frame
   */
  gather(world, avatar, seconds) {
    const kept = Math.exp(-5 * seconds);
    /** @param {string} name */
    const around = (name) => world.entities(name).filter((entity) => isAround(world, avatar, entity));
    const vehicles = around("Vehicle").map((entity) => this.#vehicle(world, entity, seconds));
    const onFoot = around("Visitor").filter((entity) => !vehicles.some(({ visitor }) => visitor === entity));
    const figures = [
      ...vehicles,
      ...around("Counter").map((entity) => this.#rooted(world, entity, kept)),
      ...around("Islander").map((entity) => this.#person(world, entity)),
      ...onFoot.map((entity) => ({ ...this.#person(world, entity), visitor: entity })),
    ];
    this.#last = new Map(figures.map((figure) => [figure.entity, figure]));
    return figures.sort((a, b) => a.pose.y - b.pose.y);
  }

  /** @type {(world: World, entity: number, kept: number) => Figure} */
  #rooted(world, entity, kept) {
    const [look, { left }] = [world.get(entity, "Look"), world.get(entity, "Counter")];
    const goal = left === 0 ? 0 : 0.6 + (0.4 * left) / counterOf(world, entity).full;
    const level = goal + ((this.#last.get(entity)?.level ?? goal) - goal) * kept;
    const isPlant = world.has(entity, "Plant");
    const { halfWidth, height } = isPlant ? PLANT_SIZE : BUILDING_SIZE;
    const size = { halfWidth, height: height * level };
    const { lamps, sun } = LIGHTS[world.singleton("Sky").light];
    /** @param {Pen} pen */
    const draw = (pen) => {
      if (isPlant) {
        oval(pen, "#1c4a3a24", -1.2 * sun * level, 0, 2.8 * level, level);
        oval(pen, "#a9805a", 0, 0.1, 1.2, 0.5);
      }
      this.#animated(pen, world, entity, size, () => {
        if (level < 0.999) sink(pen, (height + 1) * (1 - level));
        if (isPlant) drawPlant(pen, look);
        else drawBuilding(pen, look, lamps);
      });
    };
    return { entity, pose: poseOf(world, entity), size, level, draw };
  }

  /** @type {(world: World, entity: number) => Figure} */
  #person(world, entity) {
    const [pose, last] = [poseOf(world, entity), this.#last.get(entity)];
    const walked = last ? distance(pose, last.pose) : 0;
    const stride = walked > 0 ? (last?.stride ?? 0) + 1.1 * Math.min(2 * walked, 0.3) : 0;
    /** @param {Pen} pen */
    const draw = (pen) => {
      const depth = Math.min(1.4, -inland(pose) / 5);
      oval(pen, depth > 0 ? "#ffffff70" : "#1c2a4a2a", 0, 0, 1.2, 0.42);
      if (depth > 0) sink(pen, depth);
      this.#animated(pen, world, entity, PERSON_SIZE, () =>
        drawPerson(pen, world.get(entity, "Look"), entity, pose.heading, Math.sin(stride)),
      );
    };
    return { entity, pose, size: PERSON_SIZE, stride, draw };
  }

  /** One in use is drawn with its rider, and not on its own course. @type {(world: World, entity: number, seconds: number) => Figure} */
  #vehicle(world, entity, seconds) {
    const visitor = riderOf(world, entity);
    const latest = poseOf(world, visitor || entity);
    const handover = this.#last.get(entity)?.handover ?? new Handover(latest, visitor);
    const pose = handover.follow(latest, visitor, seconds, (spot) => drivable(spot, modelOf(world, entity).floats));
    const { heading } = pose;
    /** @param {Pen} pen */
    const draw = (pen) => {
      const rider = visitor ? () => drawPerson(pen, world.get(visitor, "Look"), visitor, heading, 0) : undefined;
      drawVehicle(pen, liveryOf(world, entity), heading, rider);
    };
    return { entity, pose, size: VEHICLE_SIZE, visitor, handover, draw };
  }

  /** @type {(pen: Pen, world: World, entity: number, size: Figure["size"], draw: () => void) => void} */
  #animated(pen, world, entity, size, draw) {
    const progress = this.#effects.progress(entity);
    at(pen, 0, 0, 1, () => {
      if (progress !== undefined) MOVES[world.get(entity, "Look").move](pen, progress);
      draw();
    });
    if (progress !== undefined) drawSparkles(pen, progress, size);
  }
}

/**
 * @param {World} world
 * @param {number} vehicle
 */
export function liveryOf(world, vehicle) {
  const pixels = world.get(vehicle, "Texture")?.pixels;
  return {
    model: modelOf(world, vehicle),
    colours: world.get(vehicle, "Colours").parts,
    texture: pixels && imageOf(pixels),
  };
}
