import { Disconnected, malformed } from "./errors.js";
import { readAlone } from "./handshake.js";
import { Section } from "./sections.js";

/** @import { Address } from "./address.js" */
/** @import { Reader } from "./reader.js" */

/** In place of a node's address: the one that the client was given. */
const GIVEN = "";
const MOST_NODES = 16;
const MOST_ADDRESS_LENGTH = 1024;
const MOST_REDIRECTS = 16;
/** No user, query, fragment or escape, so that every parser takes it for the same place. */
const ADDRESS = /^wss?:\/\/([A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?\/([\w.~/-]*\/)?$/;

/** Which server of a cluster to dial. With a lone server, that is always the one that the client was given. */
export class Nodes {
  /** The one that failed last is last. The given address always stays, as it may outlive every node. */
  #order = [GIVEN];
  #current = GIVEN;
  #redirects = 0;
  #failures = 0;

  /** @param {Address} address of a room or a game, as it was given */
  urlOf(address) {
    return this.#current === GIVEN ? address.url : address.at(this.#current);
  }

  /**
   * Each client has its own order, so that no node gets them all.
   * @param {string[]} named the sender first
   * @param {number} random from 0 to below 1
   */
  learn([sender = GIVEN, ...others], random) {
    const known = this.#order.filter((node) => node === GIVEN || others.includes(node));
    const fresh = others.filter((node) => !known.includes(node));
    const cut = Math.floor(random * fresh.length);
    this.#order = [...fresh.slice(cut), ...fresh.slice(0, cut), ...known, sender];
  }

  /** @param {string} node */
  redirected(node) {
    if (++this.#redirects > MOST_REDIRECTS) {
      throw new Disconnected("unavailable", "servers keep sending the client to each other");
    }
    this.#current = node;
  }

  arrived() {
    this.#failures = 0;
    this.#redirects = 0;
  }

  /** Any node can say where the room is, so the next try is at another. Returns false each time that all have failed. */
  failed() {
    this.#redirects = 0;
    const at = this.#order.indexOf(this.#current);
    if (at >= 0) this.#order.push(...this.#order.splice(at, 1));
    this.#current = this.#order[0] ?? GIVEN;
    this.#failures = this.#failures + 1 < this.#order.length ? this.#failures + 1 : 0;
    return this.#failures > 0;
  }
}

/** @param {Uint8Array} message */
export function readNodes(message) {
  return readAlone(message, Section.NODES, (reader) => {
    const nodes = reader.list(() => readAddress(reader), MOST_NODES);
    if (nodes.length === 0) throw malformed("NODES names no node");
    return nodes;
  });
}

/** @param {Uint8Array} message */
export function readRedirect(message) {
  return readAlone(message, Section.REDIRECT, (reader) => ({ node: readAddress(reader), credential: reader.text() }));
}

/** @param {Reader} reader */
function readAddress(reader) {
  const address = reader.text(MOST_ADDRESS_LENGTH);
  if (!ADDRESS.test(address) || !URL.canParse(address)) {
    throw malformed("the server has named a node by something other than its address");
  }
  return address;
}
