import { deflateRawSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { Reader } from "../src/reader.js";
import { deltas } from "./support/deltas.js";
import { joined, welcomed } from "./support/link.js";
import { named, PLAZA, POSITION } from "./support/plaza.js";
import * as w from "./support/wire.js";

const deflated = (bits) => w.deflate(bits.length / 8, deflateRawSync(w.bytesOf(bits)));

test("an entity in parts appears with its last part, and counts its ticks from its first", async () => {
  const { link, client } = await joined(PLAZA);
  const tail = w.uint(0) + w.sint(50) + w.sint(0);
  const bytes = w.bytesOf(w.entity(2, w.whole(POSITION, w.sint(0) + w.sint(0), tail)));
  link.receive(w.part(bytes.length, bytes.subarray(0, 3)), w.entity(3));
  expect(client.replica.entities()).toEqual([3]);
  link.receive(w.part(0, bytes.subarray(3)));
  link.receive(deltas({ [POSITION]: { 0: [1, 0] } }));
  expect(client.replica.get(2, "Position").x).toBe(0.01);
});

test("an event in parts, themselves deflated, is heard once and whole", async () => {
  const { link, client } = await joined(PLAZA);
  const heard = [];
  client.onEvent("Chat", (line) => heard.push(line));
  const bytes = w.bytesOf(w.event(0, w.text("a long line")));
  await link.receive(deflated(w.part(bytes.length, bytes.subarray(0, 5)) + w.event(0, w.text("short"))));
  await link.receive(deflated(w.part(0, bytes.subarray(5))));
  expect(heard).toEqual(["short", "a long line"]);
});

test("a large command leaves in parts, with inputs between them and later commands behind", async () => {
  const { link, client } = await joined(PLAZA);
  const text = "abcdefg".repeat(6000);
  client.send("Rename", { text });
  client.send("Wave");
  client.input("Stance", "SIT");
  link.pass(200);

  const kinds = [];
  const totals = [];
  let pieces = "";
  for (const { bytes } of link.sent) {
    expect(bytes.length).toBeLessThanOrEqual(16384);
    for (const reader = new Reader(bytes); reader.remaining > 0; ) {
      const kind = reader.byte();
      const first = reader.uint();
      kinds.push(kind);
      if (kind === 17) totals.push(first);
      if (kind === 17) pieces += w.raw(reader.blob());
      else reader.uint();
    }
  }
  expect(link.sent.map(({ atMs }) => Math.round(atMs))).toEqual([400, 417, 433]);
  expect(kinds).toEqual([17, 13, 17, 17, 11]);
  expect(totals).toEqual([pieces.length / 8, 0, 0]);
  expect(pieces).toBe(w.command(1, 0, w.text(text)));
});

test("messages keep their order behind one that is being inflated", async () => {
  const { link, client } = await joined(PLAZA);
  const log = [];
  client.onEvent("Chat", (line) => log.push(line));
  client.onClose(({ reason }) => log.push(reason));
  link.receive(w.event(0, w.text("a")), deflated(w.entity(2, named("x")) + w.event(0, w.text("b"))));
  link.receive(deflated(w.event(0, w.text("c"))));
  link.receive(w.event(0, w.text("d")));
  const handled = link.receive(w.close("kicked", ""));
  link.session.lost("closed");
  expect(log).toEqual([]);
  await handled;
  expect(log).toEqual(["a", "b", "c", "d", "kicked"]);
  expect(client.replica.get(2, "Name")).toEqual({ text: "x" });
});

test("a first view of many messages, with an entity larger than any of them, is given to the game whole", async () => {
  const link = welcomed(PLAZA);
  const early = vi.fn();
  link.joined.then(early);
  const name = "n".repeat(20_000);
  const large = w.bytesOf(w.entity(2, named(name)));

  for (let i = 0; i < 21; i++) {
    const small = Array.from({ length: 20 }, (_, k) => w.entity(3 + 20 * i + k, named("bot")));
    await link.receive(w.part(i === 0 ? large.length : 0, large.subarray(1000 * i, 1000 * i + 1000)), ...small);
    link.pass(50);
  }
  expect(early).not.toHaveBeenCalled();
  link.receive(w.READY);

  const { replica } = await link.joined;
  expect(replica.entities("Name")).toHaveLength(421);
  expect(replica.get(2, "Name").text).toBe(name);
});

test("a large first view arrives deflated", async () => {
  const view = Array.from({ length: 5000 }, (_, i) => w.entity(i + 2, named(`bot ${i}`)));
  const link = welcomed(PLAZA);
  link.receive(deflated(view.join("") + w.READY));
  expect((await link.joined).replica.entities("Name")).toHaveLength(5000);
});
