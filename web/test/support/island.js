// The island example in Node: its schema file on a real server, and players who run the page's own rules and effects.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { actionAtHand } from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/actions.js";
import { Effects, poseOf } from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/effects.js";
import { rules } from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/rules/index.js";
import { arrive, move } from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/rules/visitor.js";
import { join } from "../../src/index.js";
import { CHECKOUT, eventually, newFolder, PATIENCE_MS, sameworld, serving } from "./programs.js";

const FOLDER = joinPath(CHECKOUT, "examples/src/main/resources/dev/sameworld/examples/island");
const FRAME_MS = 25;

/** In place of the island's own, which a stall of the tests' process would outlast, and so change the host. */
const PATIENT = '"hostTimeoutSeconds": 8, "dropGraceSeconds": 600';

/** Serves the island for a file's tests, and returns a `test` that gives each a `room` of its own. */
export function useIsland() {
  // Most of a test is waiting for ticks. With more at once, a busy machine would stall the hosts.
  vi.setConfig({ maxConcurrency: 2 });
  const server = new Server();
  // A client reports on the console what its rules throw.
  const errors = [];
  vi.spyOn(console, "error").mockImplementation((...report) => errors.push(report));
  beforeAll(() => server.start());
  afterAll(() => server.stop());
  return test.extend({
    room: async ({ task }, use) => {
      const room = new Room(server, task.id);
      await use(room);
      for (const player of room.players) player.close();
      expect(errors.splice(0)).toEqual([]);
    },
  });
}

class Server {
  #folder = newFolder();
  #program;

  async start() {
    const schema = readFileSync(joinPath(FOLDER, "island.json"), "utf8");
    writeFileSync(joinPath(this.#folder, "island.json"), schema.replace(/"dropGraceSeconds": \d+/, PATIENT));
    const args = ["serve", "--schema", "island.json", "--pages", joinPath(FOLDER, "page"), "--port", "0"];
    this.#program = await serving(sameworld(args, { cwd: this.#folder }));
    this.port = this.#program.address.port;
  }

  async killAndRestart() {
    this.#program.child.kill("SIGKILL");
    await this.#program.exited;
    await this.start();
  }

  async stop() {
    await this.#program?.stop();
    rmSync(this.#folder, { recursive: true });
  }
}

export class Room {
  players = [];

  constructor(server, name) {
    this.server = server;
    this.name = name;
  }

  /** Resolves once the server has the player's avatar, and the player has the island. */
  async join({ port = this.server.port, ...options } = {}) {
    const url = `ws://127.0.0.1:${port}/island/${this.name}`;
    const player = new Player(await join(url, { rules, commandTimeoutMs: PATIENCE_MS, ...options }));
    this.players.push(player);
    await eventually(() => {
      expect(player.replica.avatar(player.id)).not.toBe(0);
      expect(player.replica.entities("Vehicle")).not.toEqual([]);
    });
    return player;
  }

  /** Joins in order, so the first is the host. */
  async gather(count) {
    const players = [];
    while (players.length < count) players.push(await this.join());
    return players;
  }
}

/** Does each frame what main.js does, but for drawing. */
class Player {
  /** What was played. */
  cues = [];
  /** The clock of animations, which only a test moves. */
  nowMs = 0;
  direction;
  /** Frames move the player only while this is true of the world. */
  movesWhile = () => true;

  constructor(client) {
    this.client = client;
    this.id = client.player;
    this.replica = client.replica;
    this.effects = new Effects(
      client,
      (cue) => this.cues.push(cue),
      () => this.nowMs,
    );
    const frames = setInterval(() => this.#frame(), FRAME_MS);
    this.hideTab = () => clearInterval(frames);
  }

  #frame() {
    this.client.update();
    if (!this.client.connected) return;
    this.client.write((tx) => {
      arrive(tx, this.id);
      if (this.movesWhile(tx)) move(tx, this.id, this.direction, FRAME_MS / 1000);
    });
  }

  close() {
    this.hideTab();
    this.client.close();
  }

  click(target, trait = "colour") {
    return this.client.send("Click", { target, trait });
  }

  /** Stands this far south of an entity. */
  standBy(entity, units = 2) {
    const { x, y } = poseOf(this.replica, entity);
    this.client.write((tx) => tx.teleport(tx.avatar(this.id), { Position: { x, y: y + units, heading: 0 } }));
  }

  /** Presses the action key, once it would do this. */
  async act(label) {
    await eventually(() => expect(actionAtHand(this.client)?.label).toMatch(label));
    await actionAtHand(this.client).run();
  }

  /** Waits until the confirmed state has this. */
  sees(entity, component, value) {
    return eventually(() => expect(this.replica.get(entity, component)).toEqual(value));
  }

  seesHost(host) {
    return eventually(() => expect(this.replica.host).toBe(host.id));
  }

  /** From now on, keeps each new value of the component by the tick that brought it. */
  record(entity, component) {
    const values = new Map();
    this.client.onChanged(component, (changed, value) => {
      if (changed === entity) values.set(this.replica.tick, value);
    });
    return values;
  }

  /** All that players can change, by entity. */
  island() {
    const { replica } = this;
    const changeable = [
      ...replica.entities("Counter"),
      ...replica.entities("Islander"),
      ...replica.entities("Vehicle"),
    ];
    const partsOf = (entity) => ["Look", "Counter", "Colours"].map((name) => replica.get(entity, name));
    return { sky: replica.singleton("Sky"), ...Object.fromEntries(changeable.map((each) => [each, partsOf(each)])) };
  }
}

/** Waits until they all have the same island. */
export function agree(first, ...others) {
  return eventually(() => {
    for (const other of others) expect(other.island()).toEqual(first.island());
  });
}
