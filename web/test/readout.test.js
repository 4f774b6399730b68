import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { joined, reconnect } from "./support/link.js";
import * as w from "./support/wire.js";

const [POSE, SIZE, JUMPS, AVATAR, OWNER] = [0, 1, 2, 3, 4];
const [ME, WALKER, TOY] = [7, 2, 3];
const WRITTEN = 4;
const LOOK = w.T.record({ yaw: w.T.angle(), mood: w.T.string() });
const SAFE = w.T.long(0, 2 ** 53 - 1);
const GAME = {
  components: [
    [
      "Pose",
      w.T.record({ x: w.T.double(0, -50, 50), frame: w.T.int(), look: LOOK }),
      { smoothed: true, flags: WRITTEN },
    ],
    ["Size", w.T.record({ metres: w.T.float(), serial: w.T.long() }), { smoothed: true, period: 3 }],
    ["$jumps", w.T.int()],
    ["$avatar", w.T.player],
    ["$owner", w.T.record({ player: w.T.player, host: w.T.bool, epoch: SAFE, maker: w.T.player })],
  ],
  inputs: [["Push", w.T.record({ n: w.T.int() })]],
  predicted: ["Push"],
};

const poseOf = (n) => ({ x: (n % 150) / 3, frame: n % 9, look: { yaw: (n * 7) % 360, mood: "" } });
const pose = (n) => {
  const { x, frame, look } = poseOf(n);
  return w.whole(POSE, w.f64(x) + w.sint(frame) + w.uint(look.yaw) + w.text(""));
};
const size = (n) => w.whole(SIZE, w.f32(n / 7) + w.sint(n), w.uint(0) + w.sint(0));

function rowsOf(readout, width) {
  return Array.from({ length: readout.read() }, (_, i) => [
    readout.ids[i],
    ...readout.numbers.subarray(i * width, (i + 1) * width),
  ]);
}

function drawnRows(world, names, pick) {
  const rows = [];
  world.each(names, (entity, ...values) => rows.push([entity, ...pick(...values).map((n) => Math.fround(Number(n)))]));
  return rows;
}

const frames = fc.array(
  fc.record({
    act: fc.constantFrom("move", "move", "move", "grow", "shrink", "teleport", "leave", "push", "write", "wait"),
    id: fc.integer({ min: WALKER, max: 6 }),
    n: fc.nat(1000),
    ms: fc.nat(60),
  }),
  { minLength: 60, maxLength: 120 },
);

test("a readout gives what the world draws, predicted and owned entities included", async () => {
  const between = new Set();
  const agree = fc.asyncProperty(frames, async (script) => {
    const { link, client } = await joined(
      GAME,
      w.entity(WALKER, pose(0), w.whole(AVATAR, w.uint(ME))),
      w.entity(TOY, pose(0), w.whole(OWNER, w.uint(ME) + w.byte(0) + w.sint(0) + w.uint(0))),
    );
    client.predict("Push", (tx, player, { n }) => tx.set(tx.avatar(player), "Pose", poseOf(n)));
    const poses = client.readout("Pose", "look.yaw", "x", "frame");
    const sized = client.readout("Size", "metres", "serial").and("Pose", "x");
    const marked = client.readout("Pose", "x").and("Size");
    const { world, replica } = client;
    const send = (section) => link.receive(w.tick(Math.floor(link.nowMs / 50) - 7 - replica.tick), section);

    for (const { act, id, n, ms } of script) {
      if (act === "move") send(w.entity(id, pose(n)));
      else if (act === "grow") send(w.entity(id, size(n)));
      else if (act === "shrink") send(w.entity(id, w.unset(SIZE)));
      else if (act === "teleport") send(w.entity(id, pose(n), w.whole(JUMPS, w.sint(n))));
      else if (act === "leave" && id > TOY && replica.exists(id)) send(w.gone(id));
      else if (act === "push") client.input("Push", { n });
      else if (act === "write") client.write((tx) => tx.set(TOY, "Pose", poseOf(n)));
      link.pass(ms);
      client.update();

      expect(rowsOf(poses, 3)).toEqual(drawnRows(world, "Pose", ({ x, frame, look }) => [look.yaw, x, frame]));
      expect(rowsOf(sized, 3)).toEqual(drawnRows(world, ["Size", "Pose"], (s, { x }) => [s.metres, s.serial, x]));
      expect(rowsOf(marked, 1)).toEqual(drawnRows(world, ["Pose", "Size"], ({ x }) => [x]));
      world.each("Pose", (entity, { x }) => Math.abs(3 * x - Math.round(3 * x)) > 1e-6 && between.add(entity));
    }
  });

  await fc.assert(agree, { seed: 1, numRuns: 25 });
  expect([...between].sort()).toEqual([WALKER, TOY, 4, 5, 6]);
});

test("a readout keeps its arrays until it needs longer ones", async () => {
  const { link, client } = await joined(GAME, w.entity(2, pose(3)), w.entity(3, pose(6)));
  const readout = client.readout("Pose", "x");
  readout.read();
  const { ids, numbers } = readout;

  link.receive(w.gone(2));
  client.update();

  expect(rowsOf(readout, 1)).toEqual([[3, 2]]);
  expect(readout.ids).toBe(ids);
  expect(readout.numbers).toBe(numbers);
});

test("a readout follows the client to a server with another schema", async () => {
  const { link, client } = await joined(GAME, w.entity(2, size(7)));
  const readout = client.readout("Size", "metres");

  reconnect(link, { components: [["Size", w.T.record({ age: w.T.int(), metres: w.T.double() })]] });
  link.receive(w.entity(5, w.whole(0, w.sint(1) + w.f64(9))), w.READY);
  client.update();

  expect(rowsOf(readout, 1)).toEqual([[5, 9]]);
});

test.each(["z", "look", "look.mood", "x.y", ""])("the field %j, which is no number, is named", async (field) => {
  const { client } = await joined(GAME);
  expect(() => client.readout("Pose", "x", field)).toThrow(new RangeError(`Pose has no number named ${field}`));
});

test("a component that the server lacks gives a warning and no rows", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { client } = await joined(GAME, w.entity(2, pose(3)));

  expect(client.readout("Pose", "x").and("Hat").read()).toBe(0);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('no component named "Hat"'));
  warn.mockRestore();
});
