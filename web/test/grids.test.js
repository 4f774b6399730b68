import { expect, test, vi } from "vitest";
import { joined, Link, reconnect } from "./support/link.js";
import * as wire from "./support/wire.js";

const { applied, blob, byte, bytesOf, gamma, READY, sint, T, uint } = wire;

const GAME = {
  grids: [["land", 8, 4, 4, 4]],
  commands: [["Dig", T.record({ x: T.int(), value: T.int() })]],
  predicted: ["Dig"],
};

const place = (x) => sint(x) + sint(0) + sint(0);
const centre = (x) => byte(31) + uint(0) + place(x);
const chunk = (operation, x, bits) => byte(32) + uint(operation) + place(x) + blob(bytesOf(bits));
const fresh = (x, only) => chunk(0, x, byte(0) + uint(only));
const replace = (x, only) => chunk(1, x, byte(0) + uint(only));
const edit = (x, index, value) => chunk(2, x, `1${gamma(index)}${gamma(0)}1${byte(value)}0`);
const dropped = (x) => byte(33) + uint(0) + place(x);

async function watching(keepChunks) {
  const { link, client } = await joined({ ...GAME, join: { keepChunks } });
  const heard = [];
  client.onChunk("land", ({ minX, cells }) => heard.push(`${minX}: ${cells.slice(0, 2)}`));
  client.onChunkDropped("land", ({ minX }) => heard.push(`dropped ${minX}`));
  client.predict("Dig", (tx, _, { x, value }) => {
    tx.setCell("land", 0, 0, 0, value);
    tx.setCell("land", x, 0, 0, value);
  });
  const receive = async (...sections) => {
    await link.receive(...sections);
    link.pass(100);
    client.update();
    return heard.splice(0);
  };
  return { link, client, receive };
}

test("cells are read by the grid's coordinates, and are undefined where no chunk is", async () => {
  const { client, receive } = await watching();

  expect(await receive(fresh(-1, 3), edit(-1, 1, 9))).toEqual(["-4: 3,9"]);

  const { world } = client;
  expect([-5, -4, -3, 0, 2 ** 40].map((x) => world.cell("land", x, 0, 0))).toEqual([
    undefined,
    3,
    9,
    undefined,
    undefined,
  ]);
  expect(world.chunks("land")).toEqual([{ minX: -4, minY: 0, minZ: 0, sizeX: 4, sizeY: 4, sizeZ: 4 }]);
  expect(() => world.chunkAt("land", -1, 3, 3).cell(0, 0, 0)).toThrow("is not in the chunk");
  expect(() => world.cell("land", 0.5, 0, 0)).toThrow("whole numbers");
  const late = vi.fn();
  client.onChunk("land", late);
  expect(late).toHaveBeenCalledOnce();
});

test("a chunk converges when the player steps out of range and jumps back while its cells change", async () => {
  const { link, client, receive } = await watching(1);
  await receive(centre(0), fresh(0, 1));

  expect(await receive(centre(9), fresh(9, 2))).toEqual(["36: 2,2", "dropped 0"]);
  expect(link.take().join("")).toContain(dropped(0));
  // The server has yet to hear of the drop, and then it has.
  expect(await receive(centre(0), edit(0, 0, 5), replace(0, 6))).toEqual([]);
  expect(await receive(fresh(0, 6), edit(0, 1, 7))).toEqual(["0: 6,7", "dropped 36"]);
  expect(client.world.chunks("land")).toHaveLength(1);
});

test("a predicted edit is told once, however often it runs again, and rolls back if the server differs", async () => {
  const { client, receive } = await watching();
  await receive(fresh(0, 1));

  client.send("Dig", { x: 1, value: 0 });
  expect(await receive()).toEqual(["0: 0,0"]);
  expect(client.replica.cell("land", 1, 0, 0)).toBe(1);
  expect(await receive(fresh(1, 1))).toEqual(["4: 1,1"]);
  expect(await receive(edit(0, 0, 0), edit(0, 1, 0), applied(0, 1))).toEqual([]);

  client.send("Dig", { x: 1, value: 8 });
  expect(await receive()).toEqual(["0: 8,8"]);
  expect(await receive(applied(0, 1))).toEqual(["0: 0,0"]);
});

test("a twin that touches a missing chunk leaves no layer, and reports nothing", async () => {
  const { client, receive } = await watching();
  const reported = vi.spyOn(console, "error");
  await receive(fresh(0, 1));

  client.send("Dig", { x: 4, value: 0 });

  expect(await receive()).toEqual([]);
  expect(client.world.cell("land", 0, 0, 0)).toBe(1);
  expect(reported).not.toHaveBeenCalled();
});

test("after a reconnect the chunks are dropped, and asked for again", async () => {
  const { link, receive } = await watching(5);
  await receive(fresh(0, 1));

  reconnect(link, GAME);

  expect(await receive(READY)).toEqual(["dropped 0"]);
  expect(link.take().join("")).toContain(byte(30) + uint(0) + uint(5));
});

test.each([
  ["an unknown grid", "malformed", [chunk(4, 0, byte(0) + uint(0))]],
  ["an unknown operation", "malformed", [chunk(3, 0, byte(0) + uint(0))]],
  ["an unknown coding", "malformed", [chunk(0, 0, byte(2))]],
  ["a cell of too many bits", "malformed", [fresh(0, 256)]],
  ["a run past the end", "malformed", [fresh(0, 0), edit(0, 64, 1)]],
  ["a delta with no end", "malformed", [fresh(0, 0), chunk(2, 0, "11011011")]],
])("%s closes as %s", async (_, reason, sections) => {
  const { link, receive } = await watching(1);

  expect(await receive(...sections)).toEqual([]);

  expect(link.journey.ended.reason).toBe(reason);
});

test.each([
  [7, 4, 4, 4],
  [8, 3, 4, 4],
  [8, 0, 4, 4],
])("a grid of %i bits and %i x %i x %i cells is malformed", async (...layout) => {
  const link = new Link();
  link.receive(wire.schema({ grids: [["land", ...layout]] }));
  await expect(link.joined).rejects.toMatchObject({ reason: "malformed" });
});

test.each([-1, 1.5, "9"])("keepChunks cannot be %j", (keepChunks) => {
  expect(() => new Link({ keepChunks })).toThrow("keepChunks");
});
