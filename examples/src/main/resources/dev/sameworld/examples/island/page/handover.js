import { ahead, distance } from "./map.js";

/** @import { Pose } from "./map.js" */

const BLEND_SECONDS = 1.6;

/**
 * Where to draw one vehicle. With a rider it follows them, at 15 Hz. Without, it follows its course, which comes by way of
 * the host at 5 Hz, and so some tenths of a second later. It rolls on through that gap rather than stop and start.
 */
export class Handover {
  #rider;
  #drawn;
  #speed = 0;
  /** Where it would be if it had just rolled on. */
  #rolling;
  #secondsSince = BLEND_SECONDS;

  /**
   * @param {Pose} pose
   * @param {number} rider
   */
  constructor(pose, rider) {
    this.#rider = rider;
    this.#drawn = this.#rolling = pose;
  }

  /** @type {(pose: Pose, rider: number, seconds: number, drivable: (pose: Pose) => boolean) => Pose} */
  follow(pose, rider, seconds, drivable) {
    if (rider !== this.#rider) [this.#rider, this.#rolling, this.#secondsSince] = [rider, this.#drawn, 0];
    this.#secondsSince += seconds;
    const next = ahead(this.#rolling, this.#rolling.heading, this.#speed * seconds);
    const blend = Math.min(1, this.#secondsSince / BLEND_SECONDS);
    if (blend < 1 && drivable(next)) this.#rolling = next;

    const kept = 1 - blend * blend * (3 - 2 * blend);
    const { x, y } = this.#rolling;
    const drawn = { ...pose, x: pose.x + (x - pose.x) * kept, y: pose.y + (y - pose.y) * kept };
    if (blend < 1) this.#speed *= Math.exp(-seconds);
    else if (seconds > 0)
      this.#speed += (distance(drawn, this.#drawn) / seconds - this.#speed) * Math.min(1, 10 * seconds);
    this.#drawn = drawn;
    return drawn;
  }
}
