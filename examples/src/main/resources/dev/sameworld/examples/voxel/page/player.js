import { aim, along, directionOf } from "./aim.js";
import { EYE_HEIGHT } from "./blocks.js";
import { Body } from "./body.js";
import { complain } from "./hud.js";

/** @import { Client } from "/sameworld/index.js" */
/** @import { Target } from "./aim.js" */
/** @import { Point } from "./blocks.js" */
/** @import { Controls } from "./controls.js" */

/** While a button is held. The last two are longer than the server's cooldowns, to leave room for jitter. */
const REPEAT_MS = { edit: 220, strike: 450, throw: 750 };

/** The three ways in which a page changes the world: it writes what it owns, predicts a command, or just asks. */
export class Player {
  body = new Body();
  /** @type {Map<number, { from: Point, atMs: number }>} the fireballs that this page has thrown */
  thrown = new Map();
  #readyMs = { edit: 0, strike: 0, throw: 0 };
  #client;
  #controls;

  /**
   * @param {Client} client
   * @param {Controls} controls
   */
  constructor(client, controls) {
    this.#client = client;
    this.#controls = controls;
    controls.look = client.world.get(client.avatar, "Look");
    client.onRemoved("Fireball", (ball) => this.thrown.delete(ball));
    client.onEvent("Hurt", ({ victim, from }) => {
      if (victim === client.avatar) this.body.knockBack(client.world.get(victim, "Position"), from);
    });
  }

  /**
   * @param {number} nowMs
   * @param {number} seconds since the last frame
   * @param {string} block to build with
   * @returns {{ eye: Point, target: Target }}
   */
  play(nowMs, seconds, block) {
    const client = this.#client;
    const { avatar, world } = client;
    const { wish, actions } = this.#controls.read(seconds);
    const { look } = this.#controls;
    const alive = world.get(avatar, "Health").points > 0;
    const playing = alive && client.connected && client.owns(avatar);
    if (playing) {
      client.write((tx) => {
        tx.update(avatar, "Position", (at) => this.body.move(world, at, wish, seconds));
        tx.set(avatar, "Look", look);
      });
    }
    const feet = world.get(avatar, "Position");
    const eye = { ...feet, y: feet.y + (alive ? EYE_HEIGHT : 0.4) };
    if (!playing) return { eye, target: {} };

    const direction = directionOf(look);
    const target = aim(world, avatar, eye, direction);
    if (actions.has("throw")) {
      if (this.#ready("throw", nowMs)) this.#throw(along(eye, direction, 0.6), direction, nowMs);
    }
    if (actions.has("dig") && target.person) {
      if (this.#ready("strike", nowMs)) client.send("Strike", { target: target.person }).catch(complain);
    } else if (actions.has("dig") && target.block) {
      if (this.#ready("edit", nowMs)) client.send("Dig", target.block).catch(complain);
    } else if (actions.has("build") && target.before) {
      if (this.#ready("edit", nowMs)) client.send("Build", { ...target.before, block }).catch(complain);
    } else {
      // Only holding is slowed down, and quick clicks all count.
      this.#readyMs.edit = 0;
    }
    return { eye, target };
  }

  /**
   * @param {Point} from
   * @param {Point} direction
   * @param {number} nowMs
   */
  #throw(from, { x, y, z }, nowMs) {
    this.#client.write((tx) => {
      const ball = tx.spawn({ Position: from, Fireball: { dx: x, dy: y, dz: z } });
      tx.setOwner(ball, "server");
      tx.afterCommit(() => this.thrown.set(ball, { from, atMs: nowMs }));
    });
  }

  /**
   * @param {keyof typeof REPEAT_MS} deed
   * @param {number} nowMs
   */
  #ready(deed, nowMs) {
    if (nowMs < this.#readyMs[deed]) return false;
    this.#readyMs[deed] = nowMs + REPEAT_MS[deed];
    return true;
  }
}
