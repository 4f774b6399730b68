import { Clock } from "./clock.js";
import { Commands } from "./commands.js";
import { Decoder } from "./decoder.js";
import { Delivery } from "./delivery.js";
import { Disconnected } from "./errors.js";
import { Handlers } from "./handlers.js";
import { Uplink } from "./uplink.js";

/** @import { Update } from "./decoder.js" */
/** @import { Warn } from "./errors.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Session } from "./session.js" */

const MOST_QUEUED_RESULTS = 65536;

/** One player's seat in a room: the parts that exist from WELCOME on, wired together. */
export class Seat {
  clock = new Clock();

  /**
   * @param {Session} session
   * @param {Schema} schema
   * @param {{ player: number, credential: string }} welcome
   * @param {Warn} warn
   */
  constructor(session, schema, { player, credential }, warn) {
    const { maxMessageBytes } = session.settings;
    /** @param {Uint8Array} result */
    const reply = (result) => {
      if (session.ended) return;
      this.uplink.outbox.add(result);
      session.flush();
    };
    this.schema = schema;
    this.player = player;
    this.credential = credential;
    this.decoder = new Decoder(schema, maxMessageBytes);
    this.uplink = new Uplink(schema, this.clock, (message) => session.host.send(message), warn);
    this.commands = new Commands(schema, this.uplink.outbox, warn);
    this.handlers = new Handlers(schema, reply, warn);
    this.delivery = new Delivery(schema, this.commands, this.handlers, maxMessageBytes);
  }

  /**
   * Does all for a decoded update that must not wait for the game's next frame.
   * @param {Update} update
   * @param {number} bytes its size on the wire
   * @param {number} arrivalMs
   * @param {number} nowMs later than the arrival if there was inflating to wait for
   */
  accept(update, bytes, arrivalMs, nowMs) {
    if (this.uplink.outbox.size > MOST_QUEUED_RESULTS) {
      throw new Disconnected("too-fast", "the server sends commands faster than they may be answered");
    }
    this.clock.hear(update.tick * this.schema.tickMs, arrivalMs, update.pong);
    for (const notice of update.notices) {
      if (notice.kind === "result") this.commands.hear(notice);
    }
    this.delivery.add(update, arrivalMs);
    this.uplink.acknowledge(bytes, nowMs);
  }
}
