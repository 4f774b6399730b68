// The JavaScript client's limits on grids, each at its figure and one past it.

import { describe, expect, test } from "vitest";
import { Writer } from "../src/writer.js";
import { closes, edge, hear, longEdge, longTest, meet, repeated, throws } from "./support/edges.js";
import { joined, Link } from "./support/link.js";
import * as w from "./support/wire.js";

const [CHUNK, DROPPED] = [32, 33];

const inLand = (join) => joined({ grids: [["land", 8, 16, 16, 16]], join });
const place = (...axes) => axes.map(w.sint).join("");
/** A chunk whose cells are all 1. */
const fresh = (...axes) => w.byte(CHUNK) + w.uint(0) + place(...axes) + w.blob([0, 1]);

/** So many along x, each farther from the centre than the last. */
function row(count, first = 0) {
  const message = new Writer();
  const ones = Uint8Array.of(0, 1);
  for (let x = first; x < first + count; x++) message.byte(CHUNK).uint(0).sint(x).sint(0).sint(0).blob(ones);
  return message.finish();
}

edge("grids", 7, closes("malformed", "more than 7 grids"), (length) =>
  meet({ grids: Array.from({ length }, (_, i) => [`land${i}`, 8, 4, 4, 4]) }),
);

test("a chunk may have 262,144 cells, and not the next number that its edges can make", async () => {
  const { link, client } = await joined({ grids: [["land", 16, 64, 64, 64]] });
  await hear(link, fresh(0, 0, 0));
  expect(client.world.chunkAt("land", 63, 63, 63).cells.length).toBe(262_144);
  await expect(meet({ grids: [["land", 16, 128, 64, 64]] })).rejects.toMatchObject(
    closes("malformed", "128 x 64 x 64"),
  );
});

describe.each([0, 1, 2])("a grid's reach along axis %i", (axis) => {
  const reach = (number) => async (chunks) => {
    const { link, client } = await inLand();
    const axes = [0, 0, 0].with(axis, number(chunks));
    await hear(link, fresh(...axes));
    expect(client.world.cell("land", ...axes.map((each) => 16 * each))).toBe(1);
  };
  const beyond = closes("malformed", "has no chunk at");
  edge(
    "upwards",
    524_288,
    beyond,
    reach((chunks) => chunks - 1),
  );
  edge(
    "downwards",
    524_288,
    beyond,
    reach((chunks) => -chunks),
  );
});

async function keepsAndDropsTheFarthestForOneMore(kept, join) {
  const { link, client } = await inLand(join);
  const dropped = [];
  client.onChunkDropped("land", ({ minX }) => dropped.push(minX / 16));
  await hear(link, row(kept, 1));
  expect([client.world.chunks("land").length, dropped]).toEqual([kept, []]);
  await hear(link, row(1));
  link.pass(50);
  expect([client.world.chunks("land").length, dropped]).toEqual([kept, [kept]]);
  expect(link.take().at(-1)).toBe(w.byte(DROPPED) + w.uint(0) + place(kept, 0, 0));
}

test("chunks that a client keeps", () => keepsAndDropsTheFarthestForOneMore(4096));

longTest("the same, at the highest setting", () => keepsAndDropsTheFarthestForOneMore(65_536, { keepChunks: 65_536 }));

edge("keepChunks", 65_536, throws("from 0 to 65,536"), (keepChunks) => new Link({ keepChunks }));

edge("chunks before the farthest are dropped", 2 * 4096 + 64, closes("too-large", "more than 8256"), async (count) => {
  const { link, client } = await inLand();
  await hear(link, row(count));
  expect(client.world.chunks("land").length).toBe(4096);
});

edge("sections of one chunk in an update", 8, closes("too-large", "too many times"), async (count) =>
  hear((await inLand()).link, repeated(fresh(0, 0, 0), count)),
);

longEdge(
  "dropped chunks that the server has yet to be told of",
  1_048_576,
  closes("too-fast", "faster than they may be dropped"),
  async (count) => {
    const { link } = await inLand();
    // Telling of the one that is too many takes this tick's batch, so that the rest wait.
    await hear(link, row(4096 + 1));
    for (let left = count; left > 0; left -= 4096) await hear(link, row(Math.min(left, 4096), 4096));
  },
);
