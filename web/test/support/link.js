import { inflate } from "../../src/inflate.js";
import { Session } from "../../src/session.js";
import { settingsFrom } from "../../src/settings.js";
import { bytesOf, pad, READY, raw, schema, welcome } from "./wire.js";

/** A session in virtual time, with the test as its server. */
export class Link {
  nowMs = 0;
  wakeMs = Infinity;
  /** What the client has sent, as `{ atMs, bytes }`. */
  sent = [];
  closed = false;

  constructor(options = {}) {
    this.session = new Session(
      {
        nowMs: () => this.nowMs,
        send: (bytes) => this.sent.push({ atMs: this.nowMs, bytes }),
        close: () => {
          this.closed = true;
        },
        wakeAt: (atMs) => {
          this.wakeMs = atMs;
        },
        inflate,
      },
      settingsFrom(options),
    );
    this.session.joined.catch(() => {});
    this.session.open();
  }

  /** Delivers one message, made of these sections. */
  receive(...sections) {
    return this.session.receive(bytesOf(sections.map(pad).join("")));
  }

  /** Lets time pass, with timers that fire on time. */
  pass(ms) {
    const endMs = this.nowMs + ms;
    for (let polls = 0; this.wakeMs <= endMs; polls++) {
      if (polls > 100_000) throw new Error("the session keeps asking to be woken");
      this.nowMs = Math.max(this.nowMs, this.wakeMs);
      this.session.poll();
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
  link.receive(welcome(7, "c".repeat(22)));
  return link;
}

/** A client whose first view, at tick 1 and 400 ms, held these sections. Its next ping is 2 s away. */
export async function joined(game, ...firstView) {
  const link = welcomed(game, game.join);
  link.pass(400);
  await link.receive(...firstView, READY);
  const client = await link.session.joined;
  link.pass(0);
  link.take();
  return { link, client };
}

/** Lets promise continuations run. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));
