import { deflateRawSync } from "node:zlib";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Stream } from "./support/deltas.js";
import { joined } from "./support/link.js";
import * as w from "./support/wire.js";

const PERIOD = 2;
const BODY = w.T.record({ bag: w.T.list(w.T.int()), x: w.T.double(0.25) });
const GAME = { sendEvery: PERIOD, components: [["Body", BODY, { smoothed: true }]] };

/** Just enough of a server to keep one view in step, by each of the means that the protocol has. */
class Server {
  tick = PERIOD;
  /** The baseline of each entity in the view. */
  view = new Map();
  #stream = new Stream();

  /** The sections of an update that makes these edits. */
  update({ ticks, edits, deflate }) {
    this.tick += ticks;
    const ids = [...this.view.keys()].sort((a, b) => a - b);
    const shared = (edit) => edit.means === "deltas" && ids.includes(edit.id);
    const rows = edits.filter(shared).map((edit) => [edit.id, this.#share(edit)]);
    const rest = edits.map((edit) => (shared(edit) ? "" : this.#single(edit))).join("");
    return [
      ticks === PERIOD ? "" : w.tick(ticks),
      rows.length > 0 ? this.#stream.section({ 0: Object.fromEntries(rows) }, (id) => ids.indexOf(id)) : "",
      deflate ? w.deflate(rest.length / 8, deflateRawSync(w.bytesOf(rest))) : rest,
    ];
  }

  values() {
    return new Map(Array.from(this.view, ([id, { bag, x }]) => [id, { bag, x: x / 4 }]));
  }

  #share(edit) {
    const old = this.view.get(edit.id);
    const { bag, hunks } = splice(old.bag, edit);
    const predicted = this.tick - old.tick === PERIOD ? old.motion : 0;
    this.view.set(edit.id, { bag, x: edit.x, motion: edit.x - old.x, tick: this.tick });
    return [hunks, edit.x - old.x - predicted];
  }

  #single(edit) {
    const { id, means, x, age, motion } = edit;
    const old = this.view.get(id);
    if (old && means === "gone") {
      this.view.delete(id);
      return w.gone(id);
    }
    const { bag, hunks } = splice(old?.bag ?? [], edit);
    this.view.set(id, { bag, x, motion: age < PERIOD ? motion : 0, tick: this.tick - age });
    const tail = w.uint(age) + (age < PERIOD ? w.sint(motion) : "");
    if (old && means === "patch") return w.entity(id, w.patch(0, hunks + w.sgamma(x - old.x), tail));
    return w.entity(id, w.whole(0, w.list(bag.map(w.sint)) + w.sint(x), tail));
  }
}

function splice(bag, { keep, remove, insert }) {
  const kept = Math.min(keep, bag.length);
  const removed = Math.min(remove, bag.length - kept);
  return {
    bag: bag.toSpliced(kept, removed, ...insert),
    hunks: w.gamma(1) + w.hunk(kept, 0, removed, insert.length) + insert.map(w.sint).join(""),
  };
}

const edit = fc.record({
  id: fc.constantFrom(2, 3, 9, 10, 2 ** 40),
  means: fc.constantFrom("deltas", "deltas", "deltas", "whole", "patch", "gone"),
  x: fc.integer(),
  motion: fc.integer(),
  age: fc.nat(PERIOD),
  keep: fc.nat(5),
  remove: fc.nat(2),
  insert: fc.array(fc.integer(), { maxLength: 2 }),
});

const step = fc.record({
  ticks: fc.constantFrom(PERIOD, PERIOD, PERIOD, 1, 40_000),
  edits: fc.uniqueArray(edit, { selector: ({ id }) => id }),
  deflate: fc.constantFrom(false, false, false, true),
  frame: fc.boolean(),
});

test("after any sequence of changes, the replica, the world and the callbacks agree with the view", async () => {
  const converges = fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), async (steps) => {
    const server = new Server();
    const { link, client } = await joined(GAME);
    const told = new Map();
    client.onAdded("Body", (id, body) => told.set(id, body));
    client.onChanged("Body", (id, body) => told.set(id, body));
    client.onRemoved("Body", (id) => told.delete(id));
    const contents = (world) => new Map(world.entities().map((id) => [id, world.get(id, "Body")]));

    for (const each of steps) {
      link.pass(100);
      await link.receive(...server.update(each));
      if (!each.frame) continue;
      client.update();
      expect([client.replica.tick, contents(client.replica)]).toEqual([server.tick, server.values()]);
    }
    link.pass(15_000);
    expect([contents(client.replica), contents(client.world), told]).toEqual(Array(3).fill(server.values()));
  });
  await fc.assert(converges, { seed: 5, numRuns: 100 });
});
