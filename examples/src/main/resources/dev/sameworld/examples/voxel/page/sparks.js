import * as THREE from "three";

/** @import { Point } from "./blocks.js" */

const MOST = 600;
const LIFE_SECONDS = 0.7;
const HOT = new THREE.Color(0xffe066);
const COOL = new THREE.Color(0xe03a10);

/** The fire of trails and blasts. It is only for show, so each page makes its own. */
export class Sparks extends THREE.InstancedMesh {
  /** @type {{ at: THREE.Vector3, speed: THREE.Vector3, size: number, age: number }[]} */
  #sparks = [];

  constructor() {
    super(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), MOST);
    this.frustumCulled = false;
    this.setColorAt(0, HOT);
  }

  /**
   * @param {Point} at
   * @param {{ count: number, speed: number, size: number }} burst
   */
  burst(at, { count, speed, size }) {
    for (let i = 0; i < count && this.#sparks.length < MOST; i++) {
      const flight = new THREE.Vector3().randomDirection().multiplyScalar(speed * Math.random());
      this.#sparks.push({ at: new THREE.Vector3().copy(at), speed: flight, size, age: 0.35 * Math.random() });
    }
  }

  /** @param {number} seconds */
  update(seconds) {
    this.#sparks = this.#sparks.filter(({ age }) => age < 1);
    const [matrix, colour] = [new THREE.Matrix4(), new THREE.Color()];
    this.#sparks.forEach((spark, i) => {
      const size = spark.size * (1 - spark.age);
      this.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(spark.at));
      this.setColorAt(i, colour.lerpColors(HOT, COOL, Math.min(1, 2 * spark.age)));
      spark.age += seconds / LIFE_SECONDS;
      spark.at.addScaledVector(spark.speed, seconds);
    });
    this.count = this.#sparks.length;
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }
}
