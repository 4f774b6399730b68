import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Reader } from "../src/reader.js";
import { Section } from "../src/sections.js";
import { GUEST, joined } from "./support/link.js";
import * as w from "./support/wire.js";

const GAME = { maxCommands: 3, commands: [["Pay", w.T.int(), w.T.int()]], join: { commandTimeoutMs: 1e9 } };

/** The server's side of "Coming back", behind a link that loses whatever is under way when it is cut. */
class ModelServer {
  applied = [];
  #handled = 0;
  /** Results that the client has yet to call received. */
  #kept = new Map();
  #underWay = [];
  #link;

  constructor(link) {
    this.#link = link;
  }

  /** Reads the client's oldest message. */
  read() {
    const reader = new Reader(this.#link.sent.shift()?.bytes ?? new Uint8Array());
    while (reader.remaining > 0) {
      const kind = reader.byte();
      if (kind === Section.HELLO) return this.#underWay.push(w.schema(GAME));
      if (kind === Section.JOIN) return this.#welcome(reader);
      const number = reader.uint();
      if (kind === Section.RECEIVED) expect(this.#kept.delete(number)).toBe(true);
      if (kind === Section.COMMAND) this.#apply(number, reader.uint(), reader.sint());
    }
  }

  /** Delivers the server's oldest message. */
  write() {
    if (this.#underWay.length > 0) this.#link.receive(this.#underWay.shift());
  }

  cut() {
    this.#link.session.lost("cut");
    this.#link.take();
    this.#underWay = [];
    this.#link.awaitDial();
    this.#link.session.open();
  }

  #welcome(reader) {
    expect([reader.text(), reader.byte(), reader.text()]).toEqual([GUEST, 0, "first"]);
    const awaited = reader.list(() => reader.uint());
    this.#kept = new Map([...this.#kept].filter(([sequence]) => awaited.includes(sequence)));
    this.#underWay.push(w.welcome(7, GUEST, "first", this.#handled), ...this.#kept.values(), w.READY);
  }

  #apply(sequence, index, amount) {
    expect(sequence).toBeGreaterThan(this.#handled);
    expect(this.#kept.size).toBeLessThan(GAME.maxCommands);
    this.#handled = sequence;
    this.applied.push(amount);
    this.#kept.set(sequence, w.result(sequence, index, 0, w.sint(-amount)));
    this.#underWay.push(this.#kept.get(sequence));
  }
}

test("wherever the link is cut, each command is applied once, in order, and gets its own result", async () => {
  const step = fc.constantFrom("send", "send", "read", "read", "read", "write", "write", "write", "frame", "cut");
  const once = fc.asyncProperty(fc.array(step, { maxLength: 150, size: "max" }), async (steps) => {
    const { link, client } = await joined(GAME);
    const server = new ModelServer(link);
    const results = [];
    const acts = {
      send: () => results.push(client.send("Pay", results.length + 1)),
      read: () => server.read(),
      write: () => server.write(),
      cut: () => server.cut(),
      frame() {
        link.pass(50);
        client.update();
      },
    };
    const healing = Array(120).fill(["read", "read", "write", "write", "frame"]).flat();
    for (const name of [...steps, ...healing]) acts[name]();

    expect(server.applied).toEqual(results.map((_, i) => i + 1));
    expect(await Promise.all(results)).toEqual(server.applied.map((amount) => -amount));
  });
  await fc.assert(once, { seed: 5, numRuns: 200 });
});
