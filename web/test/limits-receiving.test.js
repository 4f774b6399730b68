// The limits on what a server sends to the JavaScript client, each at its figure and one past it.

import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { deflateRawSync } from "node:zlib";
import { expect } from "vitest";
import { bytesSentIn, closes, edge, hear, joinedUp, longEdge, longTest, MIB, repeated } from "./support/edges.js";
import { GUEST, joined, Link, welcomed } from "./support/link.js";
import { ITEMS, PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

// Text, because unlike bytes it is decoded into the heap.
const STORIES = { events: [["Story", w.T.list(w.T.string(4096), 65_536)]] };
const PIECE = 2 ** 18;

/** An EVENT of just so many bytes, in lines of about 4,096 letters. */
function story(bytes) {
  const lines = Math.ceil(bytes / 4098);
  const section = Buffer.alloc(bytes, "a");
  const head = w.bytesOf(w.event(0, w.uint(lines)));
  section.set(head);
  for (let left = lines, at = head.length; left > 0; left--) {
    const length = Math.floor((bytes - at) / left) - 2;
    section.set([128 + (length % 128), length >> 7], at);
    at += 2 + length;
  }
  return section;
}

/** Checks that the game hears of nearly so many letters, as the rest of the bytes are lengths. */
async function listen(bytes, tell, join) {
  const { link, client } = await joined({ ...STORIES, join });
  let letters = 0;
  client.onEvent("Story", (lines) => {
    for (const line of lines) letters += line.length;
  });
  await tell(link);
  expect(letters / bytes).toBeCloseTo(1, 2);
}

edge("bytes of a message", 64 * MIB, closes("too-large", "a message of 67108865 bytes"), (bytes) =>
  listen(bytes, (link) => hear(link, story(bytes))),
);

longEdge("bytes of a section in parts", 64 * MIB, closes("too-large", "in parts of 67108865 bytes"), (bytes) =>
  listen(bytes, async (link) => {
    const section = story(bytes);
    for (let at = 0; at < bytes; at += PIECE) {
      const piece = section.subarray(at, at + PIECE);
      await hear(link, joinedUp(w.byte(17) + w.uint(at === 0 ? bytes : 0) + w.uint(piece.length), piece));
    }
  }),
);

longEdge("bytes of inflated data", 64 * MIB, closes("too-large", "inflated data of 67108865 bytes"), (bytes) =>
  listen(bytes, (link) => hear(link, joinedUp(w.deflate(bytes, []), deflateRawSync(story(bytes), { level: 1 })))),
);

/** Each message counts 256 bytes more than it has. */
const waitBehindInflating = (join) => (bytes) =>
  listen(
    bytes,
    async (link) => {
      const inflating = link.receive(w.deflate(1, deflateRawSync(w.bytesOf(w.READY))));
      const half = story(MIB / 2 - 256);
      let left = bytes;
      for (; left >= MIB; left -= MIB / 2) link.session.receive(half);
      link.session.receive(story(left - 256));
      await inflating;
      await hear(link);
    },
    join,
  );
const BACKLOG = closes("too-large", "while a message was being inflated");

edge("bytes that wait while a message is inflated", 64 * MIB, BACKLOG, waitBehindInflating());

edge("the same, however low maxMessageBytes is", 16 * MIB, BACKLOG, waitBehindInflating({ maxMessageBytes: MIB }));

const HELD = closes("too-slow", "too many events");

edge("events and commands held during a join", 16_384, HELD, async (count) => {
  const link = welcomed(PLAZA);
  await hear(link, repeated(w.event(0, w.text("")), 8192), repeated(w.command(1, 1, ""), count - 8192), w.READY);
  const client = await link.joined;
  let events = 0;
  client.onEvent("Chat", () => events++);
  client.update();
  expect(events).toBe(8192);
});

longEdge("their bytes, less the first of each", 64 * MIB, HELD, (bytes) =>
  hear(welcomed(STORIES), story(32 * MIB + 1), story(bytes - 32 * MIB + 1)),
);

edge("the server's commands whose answers have not left", 65_536, closes("too-fast", "answered"), async (count) => {
  const { link } = await joined(PLAZA);
  const wave = w.command(1, 1, "");
  // Its answer takes this tick's batch, so that the rest wait.
  await hear(link, wave);
  const answer = bytesSentIn(link, 0);
  await hear(link, repeated(wave, 60_000), repeated(wave, count - 60_000));
  expect(bytesSentIn(link, 10_000)).toBeGreaterThan(count * answer);
});

edge("patches to one value in an update", 8, closes("too-large", "9 times"), async (count) => {
  const { link } = await joined(PLAZA, w.entity(2, w.whole(ITEMS, w.list([]))));
  await hear(link, repeated(w.entity(2, w.patch(ITEMS, w.gamma(0))), count));
});

longTest("entities in view, which need a larger heap than these tests have", async () => {
  const crowd = fileURLToPath(new URL("support/crowd.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--max-heap-size=4096", crowd, 4_194_304]);
  expect(JSON.parse(stdout)).toEqual({ seen: 4_194_304, withOneMore: "too-large" });
});

const node = (length) => `ws://${"a".repeat(length - 12)}/plaza/`;
const nodes = (addresses) => w.byte(44) + w.list(addresses.map(w.text));
const redirect = (address) => w.byte(45) + w.text(address) + w.text(GUEST);
const LONG_ADDRESS = closes("too-large", "over 1024 code points");

edge("nodes", 16, closes("too-large", "a count of 17"), (count) =>
  hear(welcomed(PLAZA), nodes(Array(count).fill(node(13)))),
);

edge("code points of a node's address", 1024, LONG_ADDRESS, (length) => hear(welcomed(PLAZA), nodes([node(length)])));

edge("the same, in a redirect", 1024, LONG_ADDRESS, (length) =>
  hear(new Link(), w.schema(PLAZA), redirect(node(length))),
);

edge("redirects in a row", 16, closes("unavailable", "keep sending"), async (count) => {
  const link = new Link();
  for (let hop = 0; hop < count; hop++) {
    link.answer(PLAZA);
    await hear(link, redirect(node(13)));
  }
  link.answer(PLAZA);
  await hear(link, w.welcome(7, GUEST), w.READY);
  expect((await link.joined).connected).toBe(true);
});
