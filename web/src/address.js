import { Disconnected } from "./errors.js";

/** Where a room is. Its path ends in the game and the room, after any prefix that a proxy needs. */
export class Address {
  /** @param {string | URL} given */
  constructor(given) {
    const base = globalThis.location?.href;
    const url = URL.canParse(given, base) ? new URL(given, base) : undefined;
    if (!url || !/^(ws|http)s?:$/.test(url.protocol)) {
      throw new TypeError(`cannot join "${given}": give an address such as "ws://localhost:7470/game/room"`);
    }
    url.protocol = url.protocol.replace("http", "ws");
    url.hash = "";
    this.url = url;
    const cut = url.pathname.lastIndexOf("/") + 1;
    /** The host and the path as far as the game, which all of its rooms share. */
    this.game = url.host + url.pathname.slice(0, cut);
    this.room = decode(url.pathname.slice(cut));
  }

  /** For an address that was given with no room. */
  ofGame() {
    const url = new URL(this.url);
    url.pathname = url.pathname.replace(/\/?$/, "/");
    return new Address(url);
  }

  /** @param {string} room another of the same game */
  of(room) {
    const url = new URL(this.url);
    url.pathname = url.pathname.replace(/[^/]*$/, () => encodeURIComponent(room));
    return new Address(url);
  }

  /** @param {string} node the game's address on another node of a cluster, which ends in a slash */
  at(node) {
    const { pathname, search, protocol } = this.url;
    if (protocol === "wss:" && !node.startsWith("wss:")) {
      // Not for good: a client that is reconnecting goes on to the next node.
      throw new Disconnected("unavailable", `the server has sent the client to ${node}, which has no TLS`);
    }
    const game = node.slice(node.lastIndexOf("/", node.length - 2));
    return new URL(node + pathname.slice(pathname.lastIndexOf(game) + game.length) + search);
  }
}

/** @param {string} name */
function decode(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    // The server is the judge of a room's name.
    return name;
  }
}
