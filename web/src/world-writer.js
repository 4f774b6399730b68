import { asHeld } from "./encoding.js";
import { InvalidValue, Missing } from "./errors.js";
import { handedTo, SINGLETONS } from "./ownership.js";
import { World } from "./world.js";

/** @import { ChangeLog } from "./change-log.js" */
/** @import { Warn } from "./errors.js" */
/** @import { ComponentName, ComponentValue, Components, Given } from "./game.js" */
/** @import { Owner } from "./ownership.js" */
/** @import { Component } from "./schema.js" */
/** @import { Source } from "./state.js" */

/** Checks writes against the schema and logs them, so that they can be rolled back. */
export class WorldWriter extends World {
  #log;
  #takeId;
  #warn;

  /**
   * @param {() => ChangeLog} log throws once the transaction has ended
   * @param {{ takeId: () => number, warn: Warn, source?: Source }} setting
   */
  constructor(log, { takeId, warn, source }) {
    super(source ? () => log() && source : () => log().state);
    this.#log = log;
    this.#takeId = takeId;
    this.#warn = warn;
  }

  /**
   * Makes an entity that has these components.
   * @param {Components} [components]
   * @returns {number} the new entity
   */
  spawn(components = {}) {
    // Checked first, so that a rule that catches the error is not left with half an entity.
    const held = this.#holdAll(components);
    const log = this.#log();
    const entity = this.#takeId();
    log.write(entity, undefined, true);
    for (const [component, value] of held) log.write(entity, component, value);
    return entity;
  }

  /**
   * Spawns an entity that belongs to the player and is their avatar.
   * @param {number} player
   * @param {Components} [components]
   */
  spawnAvatar(player, components) {
    if (this.avatar(player) !== 0) throw new Error(`player ${player} has an avatar already; despawn it first`);
    const held = this.#hold("$holder", player);
    const avatar = this.spawn(components);
    for (const name of ["$avatar", "$holder"]) this.#write(avatar, name, held);
    return avatar;
  }

  /**
   * Removes the entity and its timers. Does nothing if it is gone already.
   * @param {number} entity
   */
  despawn(entity) {
    if (entity === SINGLETONS) throw new RangeError("the world entity cannot be despawned");
    this.#log().despawn(entity);
  }

  /**
   * Adds or replaces a component.
   * @template {ComponentName} N
   * @param {number} entity
   * @param {N} name
   * @param {Given<ComponentValue<N>>} value
   */
  set(entity, name, value) {
    this.#write(entity, name, this.#hold(this.#plain(name), value));
  }

  /**
   * Replaces a component that the entity has.
   * @template {ComponentName} N
   * @param {number} entity
   * @param {N} name
   * @param {(value: ComponentValue<N>) => Given<ComponentValue<N>>} change
   * @returns {ComponentValue<N>} the new value
   */
  update(entity, name, change) {
    const held = this.#hold(ownName(name), change(this.#require(entity, name)));
    // The change may itself have cancelled a timer, which must not come back without its due tick.
    this.#require(entity, name);
    this.#write(entity, name, held);
    return held;
  }

  /**
   * Removes a component, if the entity has it.
   * @param {number} entity
   * @param {ComponentName} name
   */
  remove(entity, name) {
    const component = this.#components.expect(ownName(name));
    for (const each of [component, component?.due]) {
      if (each) this.#log().write(entity, each, undefined);
    }
  }

  /**
   * Replaces the room's one value of the singleton.
   * @template {ComponentName} N
   * @param {N} name
   * @param {Given<ComponentValue<N>>} value
   */
  setSingleton(name, value) {
    const held = this.#hold(this.#plain(name), value);
    // The world entity is not in a view that has nothing of it.
    this.#log().write(SINGLETONS, undefined, true);
    this.#write(SINGLETONS, name, held);
  }

  /**
   * Sets the components, and has `world` jump to them rather than glide.
   * @param {number} entity
   * @param {Components} [components]
   */
  teleport(entity, components = {}) {
    for (const [{ name }, value] of this.#holdAll(components)) this.#write(entity, name, value);
    this.#write(entity, "$jumps", ((this.get(entity, "$jumps") ?? 0) + 1) | 0);
  }

  /**
   * Only players whose viewpoint is in an entity's zone see it.
   * @param {number} entity
   * @param {string} zone
   */
  setZone(entity, zone) {
    if (entity === SINGLETONS) throw new RangeError("the world entity is in every zone");
    const moves = (this.get(entity, "$zone") ?? "") !== zone;
    this.#write(entity, "$zone", this.#hold("$zone", zone));
    if (moves) this.teleport(entity);
  }

  /**
   * Makes the entity belong to a player. An avatar that is handed on is an avatar no longer.
   * @param {number} entity
   * @param {number} player 0 for none
   */
  setHolder(entity, player) {
    if (entity === SINGLETONS) throw new RangeError("the world entity cannot belong to a player");
    this.#write(entity, "$holder", this.#hold("$holder", player) || undefined);
    if (this.get(entity, "$avatar") !== player) this.#write(entity, "$avatar", undefined);
  }

  /**
   * Hands the entity over.
   * @param {number} entity
   * @param {Owner} owner
   */
  setOwner(entity, owner) {
    if (owner !== "server" && owner !== "host" && !(Number.isSafeInteger(owner) && owner > 1)) {
      throw new TypeError(`an owner is "server", "host" or a player, not ${String(owner)}`);
    }
    if (entity === SINGLETONS) throw new RangeError("the world entity cannot be handed over");
    if (owner === "host" && this.owner(SINGLETONS) !== "host") throw new RangeError("the game has no host");
    if (this.exists(entity) && this.owner(entity) === owner) return;
    this.#write(entity, "$owner", handedTo(this.#log().state, entity, owner));
  }

  /**
   * Starts a timer on the entity, in place of any of the same name.
   * @template {ComponentName} N
   * @param {number} entity
   * @param {N} name
   * @param {Given<ComponentValue<N>>} value
   * @param {number} delayMs
   */
  schedule(entity, name, value, delayMs) {
    if (!Number.isFinite(delayMs) || delayMs < 0) {
      throw new RangeError(`the delay of ${name} must be 0 or more milliseconds, not ${delayMs}`);
    }
    const ticks = Math.max(1, Math.ceil((delayMs * this.#log().state.schema.tickRate) / 1000));
    this.#write(entity, name, this.#hold(this.#timer(name), value));
    this.#write(entity, `${name}$due`, this.tick + ticks);
  }

  /**
   * Stops a timer, if it is running.
   * @param {number} entity
   * @param {ComponentName} name
   */
  cancel(entity, name) {
    this.remove(entity, this.#timer(name));
  }

  get #components() {
    return this.#log().state.schema.components;
  }

  /** @param {string} name */
  #plain(name) {
    if (this.#components.find(ownName(name))?.due) throw new TypeError(`${name} is a timer; start it with schedule`);
    return name;
  }

  /** @param {string} name */
  #timer(name) {
    const component = this.#components.find(name);
    if (component && !component.due) throw new TypeError(`${name} is not a timer`);
    return name;
  }

  /**
   * A frozen copy, as the server would hold it. What the server has no component for stays absent.
   * @param {string} name
   * @param {unknown} value
   */
  #hold(name, value) {
    if (value === undefined) throw new InvalidValue(`${name} must be given a value`);
    const component = this.#components.expect(name);
    return component && asHeld(component.type, value, name, this.#warn);
  }

  /**
   * @param {Components} components
   * @returns {[Component, any][]}
   */
  #holdAll(components) {
    if (components === null || typeof components !== "object" || Array.isArray(components)) {
      throw new TypeError("give components as an object, such as { Position: { x: 0, y: 0 } }");
    }
    return Object.entries(components).flatMap(([name, value]) => {
      const held = this.#hold(this.#plain(name), value);
      const component = this.#components.find(name);
      return component ? [[component, held]] : [];
    });
  }

  /**
   * @param {number} entity
   * @param {string} name
   */
  #require(entity, name) {
    const value = this.get(entity, name);
    if (value === undefined) throw new Missing(`entity ${entity} has no ${name}`);
    return value;
  }

  /**
   * @param {number} entity
   * @param {string} name
   * @param {any} held
   */
  #write(entity, name, held) {
    if (!this.exists(entity)) throw new Missing(`entity ${entity} does not exist, so it cannot be changed`);
    const component = this.#components.find(name);
    if (component) this.#log().write(entity, component, held);
  }
}

/** @param {string} name */
function ownName(name) {
  if (name.includes("$")) throw new TypeError(`${name} is the engine's, and a rule cannot write it`);
  return name;
}
