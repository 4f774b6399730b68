const DATABASE = "sameworld-content";
const PIECES = "pieces";

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/** One connection serves the page. It gives way when the site's data is cleared, and is then opened again. */
function database() {
  opening ??= new Promise((resolve, reject) => {
    const forget = () => {
      opening = undefined;
    };
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(PIECES);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = forget;
      request.result.onversionchange = () => {
        request.result.close();
        forget();
      };
      resolve(request.result);
    };
  });
  return opening;
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(pieces: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
async function transact(mode, ask) {
  const transaction = (await database()).transaction(PIECES, mode);
  const request = ask(transaction.objectStore(PIECES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * Pieces of files, under the file's hash and the piece's number. Nothing here is trusted: a reader checks the hash each
 * time. So tabs need no lock, which a plain-HTTP page could not have, and at worst write the same piece twice.
 *
 * What IndexedDB cannot take, because it is full, blocked or absent as in Node, stays in this object's memory.
 */
export class PieceStore {
  /** @type {Map<string, Uint8Array<ArrayBuffer>[]>} */
  #memory = new Map();

  /**
   * @param {string} sha256
   * @param {number} index
   * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
   */
  async get(sha256, index) {
    const piece =
      this.#memory.get(sha256)?.[index] ??
      (await transact("readonly", (pieces) => pieces.get([sha256, index])).catch(() => undefined));
    return piece instanceof Uint8Array ? /** @type {Uint8Array<ArrayBuffer>} */ (piece) : undefined;
  }

  /**
   * @param {string} sha256
   * @param {number} index
   * @param {Uint8Array<ArrayBuffer>} piece
   */
  async put(sha256, index, piece) {
    try {
      await transact("readwrite", (pieces) => pieces.put(piece, [sha256, index]));
    } catch {
      const pieces = this.#memory.get(sha256) ?? [];
      pieces[index] = piece;
      this.#memory.set(sha256, pieces);
    }
  }

  /** @param {string} sha256 */
  async delete(sha256) {
    this.#memory.delete(sha256);
    await transact("readwrite", (pieces) => pieces.delete(IDBKeyRange.bound([sha256, 0], [sha256, Infinity]))).catch(
      () => undefined,
    );
  }
}
