import { Address } from "../../src/address.js";
import { inflate } from "../../src/inflate.js";
import { Journey } from "../../src/journey.js";
import { settingsFrom } from "../../src/settings.js";
import { bytesOf, pad, READY, raw, schema, welcome } from "./wire.js";

export const GUEST = "c".repeat(22);

/** A client in virtual time, with the test as its server. */
export class Link {
  nowMs = 0;
  wakeMs = Infinity;
  /** What the client draws for its jitter. */
  random = 0;
  /** What the client has sent, as `{ atMs, bytes }`. */
  sent = [];
  /** Each connection that it has asked for, as `{ atMs, url }`. */
  dialled = [];
  /** The latest connection, and whether the client has closed it. */
  session;
  closed = false;

  constructor(options = {}, url = "ws://test/plaza/lobby") {
    const host = {
      nowMs: () => this.nowMs,
      random: () => this.random,
      connect: (address, session) => this.#connect(address, session),
      wakeAt: (atMs) => {
        this.wakeMs = atMs;
      },
      inflate,
    };
    this.journey = new Journey(host, new Address(url), settingsFrom(options));
    this.joined = this.journey.joined;
    this.joined.catch(() => {});
    this.session?.open();
  }

  #connect(url, session) {
    this.dialled.push({ atMs: this.nowMs, url: url.href });
    this.session = session;
    this.closed = false;
    return {
      send: (bytes) => this.sent.push({ atMs: this.nowMs, bytes }),
      close: () => {
        this.closed = true;
      },
    };
  }

  /** Lets time pass until the client asks for a connection, or has nothing left to wait for. */
  awaitDial() {
    while (this.closed && this.wakeMs < Infinity) this.pass(Math.max(0, this.wakeMs - this.nowMs));
  }

  /** Takes the client's next connection as far as its JOIN, and returns that. */
  answer(game) {
    this.awaitDial();
    this.session.open();
    this.receive(schema(game));
    return this.take().at(-1);
  }

  /** Delivers one message, made of these sections. */
  receive(...sections) {
    return this.session.receive(bytesOf(sections.map(pad).join("")));
  }

  /** Lets time pass, with timers that fire on time. */
  pass(ms) {
    const endMs = this.nowMs + ms;
    for (let polls = 0; this.wakeMs <= endMs; polls++) {
      if (polls > 100_000) throw new Error("the client keeps asking to be woken");
      this.nowMs = Math.max(this.nowMs, this.wakeMs);
      this.journey.poll();
    }
    this.nowMs = endMs;
  }

  /** The messages sent since the last call, as bits. */
  take() {
    return this.sent.splice(0).map(({ bytes }) => raw(bytes));
  }
}

/** A link that has been welcomed as player 7, and awaits its first view. */
export function welcomed(game, options) {
  const link = new Link(options);
  link.receive(schema(game));
  link.receive(welcome(7, GUEST));
  return link;
}

/** A client whose first view, at tick 1 and 400 ms, held these sections. Its next ping is 2 s away. */
export async function joined(game, ...firstView) {
  const link = welcomed(game, game.join);
  link.pass(400);
  await link.receive(...firstView, READY);
  const client = await link.joined;
  link.pass(0);
  link.take();
  return { link, client };
}

/** Drops the link, and serves the next connection as far as WELCOME. Returns the client's JOIN. */
export function reconnect(link, game, { ticket, handled } = {}) {
  link.session.lost("cut");
  const join = link.answer(game);
  link.receive(welcome(7, GUEST, ticket, handled));
  return join;
}

/** Keeps a line for each callback about the link, and about these components. */
export function diary(client, ...components) {
  const lines = [];
  const note = (word, name) => (entity, value) => lines.push(`${word} ${name} ${entity} ${JSON.stringify(value)}`);
  for (const name of components) {
    client.onAdded(name, note("added", name));
    client.onChanged(name, note("changed", name));
    client.onRemoved(name, note("removed", name));
  }
  client.onDrop((why) => lines.push(`drop ${why.reason}`));
  client.onRejoin(() => lines.push(`rejoin ${client.room}`));
  client.onClose((why) => lines.push(`close ${why.reason}`));
  lines.length = 0;
  return lines;
}

/** Lets promise continuations run. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));
