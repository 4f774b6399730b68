import * as THREE from "three";
import { LAND } from "./blocks.js";
import { mesh, SIZE } from "./mesher.js";
import { SIGHT } from "./sky.js";
import { atlas } from "./textures.js";

/** @import { Chunk, Client } from "/sameworld/index.js" */

/** @typedef {{ chunk: Chunk, middle: THREE.Vector3, meshes: THREE.Mesh[] }} Piece */

const map = new THREE.CanvasTexture(atlas);
map.colorSpace = THREE.SRGBColorSpace;
map.magFilter = THREE.NearestFilter;
map.minFilter = THREE.NearestMipmapLinearFilter;

const MATERIALS = [
  new THREE.MeshBasicMaterial({ map, vertexColors: true }),
  new THREE.MeshBasicMaterial({ map, transparent: true, opacity: 0.72, side: THREE.DoubleSide, forceSinglePass: true }),
];

/** Keeps a mesh for each chunk. Edits and arrivals only mark chunks, and each frame meshes the nearest of those. */
export class Land extends THREE.Group {
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {Set<Piece>} */
  #stale = new Set();
  #world;

  /** @param {Client} client */
  constructor(client) {
    super();
    this.#world = client.world;
    client.onChunk(LAND, (chunk) => this.#put(chunk));
    client.onChunkDropped(LAND, (chunk) => this.#drop(chunk));
  }

  /**
   * @param {THREE.Vector3} eye
   * @param {number} budgetMs no chunk is begun after this long
   */
  update(eye, budgetMs) {
    const endMs = performance.now() + budgetMs;
    const distance = (/** @type {Piece} */ { middle }) => middle.distanceTo(eye);
    for (const piece of [...this.#stale].sort((a, b) => distance(a) - distance(b))) {
      this.#stale.delete(piece);
      this.#mesh(piece);
      if (performance.now() >= endMs) break;
    }
    for (const piece of this.#pieces.values()) {
      for (const part of piece.meshes) part.visible = distance(piece) < SIGHT + SIZE;
    }
  }

  /** @param {Chunk} chunk */
  #put(chunk) {
    const middle = new THREE.Vector3(chunk.minX, chunk.minY, chunk.minZ).addScalar(SIZE / 2);
    const old = this.#pieces.get(keyOf(chunk));
    const [xs, ys, zs] = sidesChanged(old?.chunk, chunk);
    this.#pieces.set(keyOf(chunk), Object.assign(old ?? { middle, meshes: [] }, { chunk }));
    for (const [dx, dy, dz] of xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => [x, y, z])))) {
      const piece = this.#pieces.get(keyOf(chunk, dx, dy, dz));
      if (piece) this.#stale.add(piece);
    }
  }

  /** @param {Chunk} chunk */
  #drop(chunk) {
    const piece = this.#pieces.get(keyOf(chunk));
    if (!piece) return;
    this.#pieces.delete(keyOf(chunk));
    this.#stale.delete(piece);
    this.#discardMeshes(piece);
  }

  /** @param {Piece} piece */
  #mesh(piece) {
    this.#discardMeshes(piece);
    mesh(this.#world, piece.chunk).forEach((geometry, kind) => {
      if (!geometry) return;
      const part = new THREE.Mesh(geometry, MATERIALS[kind]);
      part.position.copy(piece.middle).subScalar(SIZE / 2);
      piece.meshes.push(part);
      this.add(part);
    });
  }

  /** @param {Piece} piece */
  #discardMeshes({ meshes }) {
    for (const part of meshes.splice(0)) part.removeFromParent().geometry.dispose();
  }
}

/** @param {Chunk} chunk */
function keyOf({ minX, minY, minZ }, dx = 0, dy = 0, dz = 0) {
  return `${minX / SIZE + dx},${minY / SIZE + dy},${minZ / SIZE + dz}`;
}

/**
 * A cell at a chunk's edge shows in its neighbours' faces and shadows too.
 * @param {Chunk | undefined} before
 * @param {Chunk} after
 * @returns {number[][]} for each axis, 0 and the sides at which cells differ
 */
function sidesChanged(before, after) {
  if (!before) return Array(3).fill([-1, 0, 1]);
  const sides = [new Set([0]), new Set([0]), new Set([0])];
  const [old, fresh] = [before.cells, after.cells];
  for (let i = 0; i < fresh.length; i++) {
    if (old[i] === fresh[i]) continue;
    sides.forEach((side, axis) => {
      const along = Math.floor(i / SIZE ** axis) % SIZE;
      side.add(along === 0 ? -1 : along === SIZE - 1 ? 1 : 0);
    });
  }
  return sides.map((side) => [...side]);
}
