import { brief } from "./content-manifest.js";
import { MissingContent, Setback } from "./content-remote.js";
import { sha256 } from "./sha256.js";

/** @typedef {import("./content-manifest.js").Entry} Entry */
/** @typedef {import("./content-remote.js").Remote} Remote */
/** @typedef {import("./content-store.js").PieceStore} PieceStore */

/** A reload costs a download no more than this. */
const PIECE_BYTES = 256 << 10;
const MAX_BAD_COPIES = 3;

/** Gets one file: from the store as far as that goes, and then from the server. */
export class FileFetch {
  #entry;
  #store;
  #remote;
  #report;
  #bytes;
  #held = 0;
  #furthest = 0;

  /**
   * @param {Entry} entry
   * @param {PieceStore} store
   * @param {Remote} remote
   * @param {(heldBytes: number, problem?: string) => void} report
   */
  constructor(entry, store, remote, report) {
    this.#entry = entry;
    this.#store = store;
    this.#remote = remote;
    this.#report = report;
    this.#bytes = new Uint8Array(entry.size);
  }

  /** Resolves only to bytes that have the entry's hash. */
  async run() {
    const { path, size, sha256: hash } = this.#entry;
    await this.#recall();
    for (let copy = 0; copy < MAX_BAD_COPIES; copy++) {
      const fits =
        this.#held === size ||
        (await this.#remote.persist(
          (gotFurther) => this.#receive(gotFurther),
          (problem) => this.#report(this.#held, problem),
        ));
      if (fits && (await sha256(this.#bytes)) === hash) return this.#bytes;
      await this.#store.delete(hash);
      this.#hold(0);
    }
    throw new MissingContent("damaged", `${brief(path)} from ${this.#remote.root} does not match its size and SHA-256`);
  }

  async #recall() {
    const { size, sha256: hash } = this.#entry;
    while (this.#held < size) {
      const piece = await this.#store.get(hash, this.#held / PIECE_BYTES);
      if (piece?.length !== Math.min(PIECE_BYTES, size - this.#held)) return;
      this.#bytes.set(piece, this.#held);
      this.#hold(this.#held + piece.length);
    }
  }

  /**
   * @param {() => void} gotFurther
   * @returns {Promise<boolean>} false if the server's file is longer
   */
  async #receive(gotFurther) {
    const { path, size, sha256: hash } = this.#entry;
    for await (const { offset, chunk } of this.#remote.read(`files/${hash}`, this.#held, `file ${brief(path)}`)) {
      const end = offset + chunk.length;
      if (end > size) return false;
      // Or a server that ignores ranges and cuts early would be tried for ever.
      if (end > this.#furthest) gotFurther();
      this.#bytes.set(chunk, offset);
      await this.#keep(offset, end);
      this.#hold(end);
    }
    if (this.#held < size) throw new Setback(`${this.#remote.root} sent only a part of ${brief(path)}`);
    return true;
  }

  /**
   * Stores the pieces that these bytes complete.
   * @param {number} from
   * @param {number} to
   */
  async #keep(from, to) {
    for (let start = from - (from % PIECE_BYTES); start < to; start += PIECE_BYTES) {
      const end = Math.min(start + PIECE_BYTES, this.#entry.size);
      if (end <= to) await this.#store.put(this.#entry.sha256, start / PIECE_BYTES, this.#bytes.slice(start, end));
    }
  }

  /** @param {number} bytes */
  #hold(bytes) {
    this.#held = bytes;
    this.#furthest = Math.max(this.#furthest, bytes);
    this.#report(bytes);
  }
}
