import * as THREE from "three";

/** @import { Point } from "./blocks.js" */

const BOX = new THREE.BoxGeometry();
const SKIN = new THREE.MeshLambertMaterial({ color: 0xf0c39b });
const DARK = new THREE.MeshLambertMaterial({ color: 0x394256 });

/** Another player: a few boxes, under their name and health. */
export class Figure extends THREE.Group {
  #coat = new THREE.MeshLambertMaterial();
  #head = new THREE.Group().add(
    box(SKIN, [0.46, 0.44, 0.46], [0, 0.2, 0]),
    box(this.#coat, [0.52, 0.14, 0.52], [0, 0.42, 0]),
    ...[-0.1, 0.1].map((x) => box(DARK, [0.07, 0.1, 0.02], [x, 0.22, -0.235])),
  );
  #limbs = [
    limb(DARK, 0.22, -0.13, 0.68),
    limb(DARK, 0.22, 0.13, 0.68),
    limb(this.#coat, 0.15, 0.35, 1.32),
    limb(this.#coat, 0.15, -0.35, 1.32),
  ];
  #body = new THREE.Group().add(box(this.#coat, [0.52, 0.68, 0.3], [0, 1.02, 0]), this.#head, ...this.#limbs);
  #sign = Object.assign(document.createElement("canvas"), { width: 384, height: 64 });
  #label = new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(this.#sign) }));
  #name = "";
  #points = 0;
  #walked = 0;
  #swing = 0;

  constructor() {
    super();
    this.#head.position.y = 1.36;
    this.#label.position.y = 2.2;
    this.#label.scale.set(2.4, 0.4, 1);
    this.add(this.#body, this.#label);
  }

  /**
   * @param {{ at: Point, look: { yaw: number, pitch: number }, name: string, hue: number, points: number }} person
   * @param {number} seconds since the last frame
   */
  update({ at, look, name, hue, points }, seconds) {
    const stride = Math.hypot(at.x - this.position.x, at.z - this.position.z);
    this.position.copy(at);
    this.#walked += stride;
    this.#swing = THREE.MathUtils.damp(this.#swing, stride > 0.002 ? 0.7 : 0, 10, seconds);
    this.#limbs.forEach((part, i) => {
      part.rotation.x = this.#swing * Math.sin(2.2 * this.#walked + Math.PI * i);
    });
    this.#head.rotation.x = look.pitch / 2;
    this.#body.rotation.set(points > 0 ? 0 : Math.PI / 2, look.yaw, 0, "YXZ");
    this.#body.position.y = points > 0 ? 0 : 0.2;
    this.#coat.color.setHSL(hue / 360, 0.7, 0.55, THREE.SRGBColorSpace);
    this.#coat.emissive.r = points < this.#points ? 1 : THREE.MathUtils.damp(this.#coat.emissive.r, 0, 6, seconds);
    if (name !== this.#name || points !== this.#points) this.#writeSign(name, points);
  }

  dispose() {
    this.removeFromParent();
    for (const owned of [this.#coat, this.#label.material, this.#label.material.map]) owned?.dispose();
  }

  /**
   * @param {string} name
   * @param {number} points
   */
  #writeSign(name, points) {
    [this.#name, this.#points] = [name, points];
    const pen = this.#sign.getContext("2d");
    const { map } = this.#label.material;
    if (!pen || !map) return;
    pen.reset();
    Object.assign(pen, { font: "600 32px system-ui", textAlign: "center", lineWidth: 6, lineJoin: "round" });
    pen.strokeText(name, 192, 34, 370);
    pen.fillRect(139, 48, 106, 14);
    pen.fillStyle = "#fff";
    pen.fillText(name, 192, 34, 370);
    pen.fillStyle = "#f55";
    pen.fillRect(142, 51, points, 8);
    map.needsUpdate = true;
  }
}

/**
 * @param {THREE.Material} material
 * @param {number[]} size
 * @param {number[]} middle
 */
function box(material, size, middle) {
  const part = new THREE.Mesh(BOX, material);
  part.scale.fromArray(size);
  part.position.fromArray(middle);
  return part;
}

/**
 * It swings about its top.
 * @param {THREE.Material} material
 * @param {number} width
 * @param {number} x
 * @param {number} y
 */
function limb(material, width, x, y) {
  const joint = new THREE.Group().add(box(material, [width, 0.68, width], [0, -0.34, 0]));
  joint.position.set(x, y, 0);
  return joint;
}
