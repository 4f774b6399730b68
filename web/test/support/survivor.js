import { onTestFinished } from "vitest";
import { distance } from "../../../examples/src/main/resources/dev/sameworld/examples/survival/page/ground.js";
import { twins } from "../../../examples/src/main/resources/dev/sameworld/examples/survival/page/twins.js";
import { atHand } from "../../../examples/src/main/resources/dev/sameworld/examples/survival/page/uses.js";
import { join } from "../../src/index.js";
import { PATIENCE_MS } from "./programs.js";

/** Resolves once the condition holds. It looks often, as latencies are read from it. */
export async function until(condition) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error(`this never came true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

/** A player of the survival example in Node, with the page's twins and a loop at 60 frames a second. */
export class Survivor {
  #stick = () => ({ dx: 0, dy: 0 });

  static async join(url, joinOptions) {
    return new Survivor(await join(url, { joinOptions }));
  }

  constructor(client) {
    this.client = client;
    this.replica = client.replica;
    for (const [name, twin] of Object.entries(twins)) client.predict(name, twin);
    const loop = setInterval(() => {
      client.input("Walk", { ...this.#stick(), run: false });
      client.update();
    }, 1000 / 60);
    onTestFinished(() => {
      clearInterval(loop);
      client.close();
    });
  }

  /** A component of the avatar, as the server has confirmed it. */
  own(name, world = this.replica) {
    return world.get(this.client.avatar, name);
  }

  items(world = this.replica) {
    return Object.fromEntries(this.own("Inventory", world).items);
  }

  nearest(component, wanted = () => true) {
    const away = (thing) => distance(this.own("Position"), this.replica.get(thing, "Position"));
    const things = this.replica.entities(component).filter((thing) => wanted(this.replica.get(thing, component)));
    return things.sort((a, b) => away(a) - away(b))[0];
  }

  /** Walks until the server too has the target at hand. */
  async walkTo(target) {
    const { world, avatar } = this.client;
    this.#stick = () => {
      if (atHand(world, avatar, target)) return { dx: 0, dy: 0 };
      const [from, to] = [world.get(avatar, "Position"), world.get(target, "Position")];
      // A little askew, so as to slide off an obstacle that is dead ahead.
      const heading = Math.atan2(to.y - from.y, to.x - from.x) + 0.3 * Math.sin(performance.now() / 300);
      return { dx: Math.cos(heading), dy: Math.sin(heading) };
    };
    await until(
      () => atHand(this.replica, avatar, target) && distance(this.own("Position"), this.own("Position", world)) === 0,
    );
    this.#stick = () => ({ dx: 0, dy: 0 });
  }

  rested() {
    return until(() => !this.own("Busy"));
  }
}
