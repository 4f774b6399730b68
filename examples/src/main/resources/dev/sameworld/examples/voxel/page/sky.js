import * as THREE from "three";
import { speck } from "./textures.js";

/** Where the fog is whole, which is a little short of where the server stops sending chunks. */
export const SIGHT = 100;
export const HAZE = new THREE.Color(0xcde4f4);
export const SUN = new THREE.Vector3(0.6, 0.6, 0.4).normalize();

const ZENITH = new THREE.Color(0x4a90e2);
const RADIUS = 480;
const CLOUDS = 70;
const CLOUD_FIELD = 640;

/** The dome, the sun and drifting clouds. It follows the eye. */
export class Sky extends THREE.Group {
  #clouds = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshBasicMaterial({ color: 0xffffff, fog: false, transparent: true, opacity: 0.75 }),
    CLOUDS,
  );

  constructor() {
    super();
    const sun = new THREE.Mesh(
      new THREE.SphereGeometry(18),
      new THREE.MeshBasicMaterial({ color: 0xfff8dc, fog: false }),
    );
    sun.position.copy(SUN).multiplyScalar(0.9 * RADIUS);
    this.#clouds.frustumCulled = false;
    this.add(dome(), sun, this.#clouds);
  }

  /**
   * @param {THREE.Vector3} eye
   * @param {number} timeMs on the room's clock, so that everyone has the same clouds
   */
  update(eye, timeMs) {
    this.position.copy(eye);
    const wrap = (/** @type {number} */ metres) =>
      THREE.MathUtils.euclideanModulo(metres, CLOUD_FIELD) - CLOUD_FIELD / 2;
    const matrix = new THREE.Matrix4();
    for (let i = 0; i < CLOUDS; i++) {
      const x = wrap(speck(i, 1) * CLOUD_FIELD + timeMs / 900 - eye.x);
      const z = wrap(speck(i, 2) * CLOUD_FIELD - eye.z);
      // They shrink away before they wrap round.
      const size = THREE.MathUtils.clamp((CLOUD_FIELD / 2 - Math.hypot(x, z)) / 40, 0, 1);
      matrix.makeScale(size * (16 + 34 * speck(i, 3)), size * 4, size * (12 + 22 * speck(i, 4)));
      this.#clouds.setMatrixAt(i, matrix.setPosition(x, 75 + 20 * speck(i, 5) - eye.y, z));
    }
    this.#clouds.instanceMatrix.needsUpdate = true;
  }
}

function dome() {
  const geometry = new THREE.SphereGeometry(RADIUS, 16, 32);
  const { position } = geometry.attributes;
  const colours = Array.from({ length: position.count }, (_, i) =>
    HAZE.clone()
      .lerp(ZENITH, THREE.MathUtils.smoothstep(position.getY(i) / RADIUS, 0.02, 0.65))
      .toArray(),
  );
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours.flat(), 3));
  return new THREE.Mesh(
    geometry,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false }),
  );
}
