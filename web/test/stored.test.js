import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { deltas } from "./support/deltas.js";
import { diary, joined } from "./support/link.js";
import * as w from "./support/wire.js";

const { T } = w;
const POSE = T.record({
  x: T.double(0.01, -4.996, 4.996),
  frame: T.int(),
  look: T.record({ yaw: T.angle(64), mood: T.string() }),
  home: T.record({ y: T.float(0.3) }),
});
const GAME = { components: [["Pose", POSE, { smoothed: true }]] };
const IDS = [2, 3, 4];
const START = { x: 0, frame: 0, yaw: 0, mood: "", y: 0 };
const NO_MOTION = w.uint(0) + w.sint(0) + w.sint(0);

/** Poses are given in counts of steps. */
const whole = (id, { x, frame, yaw, mood, y }) =>
  w.entity(id, w.whole(0, w.sint(x) + w.sint(frame) + w.uint(yaw) + w.text(mood) + w.sint(y), NO_MOTION));
const crowd = (game = GAME) => joined(game, ...IDS.map((id) => whole(id, START)));

/** Sends poses by DELTAS, with the motions that the client predicts. */
class Mover {
  poses = new Map(IDS.map((id) => [id, START]));
  #motions = new Map();

  move(id, pose, tick) {
    const old = this.poses.get(id);
    const last = this.#motions.get(id);
    const predicted = last?.tick === tick - 1 ? last : { x: 0, y: 0 };
    const [x, y] = [pose.x - old.x, pose.y - old.y];
    const mood = pose.mood === old.mood ? 0 : `1${w.text(pose.mood)}`;
    this.poses.set(id, pose);
    this.#motions.set(id, { tick, x, y });
    return deltas({
      0: { [IDS.indexOf(id)]: [x - predicted.x, pose.frame - old.frame, pose.yaw - old.yaw, mood, y - predicted.y] },
    });
  }

  resend(id, pose) {
    this.poses.set(id, pose);
    this.#motions.delete(id);
    return whole(id, pose);
  }
}

const count = (most) => fc.integer({ min: -most, max: most });
const frames = fc.array(
  fc.record({
    act: fc.constantFrom("move", "move", "move", "resend", "return", "wait"),
    id: fc.constantFrom(...IDS),
    fields: fc.record(
      { x: count(500), frame: count(9), yaw: fc.nat(63), mood: fc.constantFrom("", "glad"), y: count(2 ** 40) },
      { requiredKeys: [] },
    ),
    ms: fc.nat(60),
    looks: fc.boolean(),
  }),
  { minLength: 40, maxLength: 80 },
);

const valuesIn = (world) => IDS.map((id) => world.get(id, "Pose"));

test.each([
  ["", GAME],
  [" in a game that predicts", { ...GAME, inputs: [["Push", T.record({})]], predicted: ["Push"] }],
])("records that are kept raw read as those sent whole do%s", async (_, game) => {
  let blends = 0;
  const agree = fc.asyncProperty(frames, fc.boolean(), async (script, listens) => {
    const [raw, plain] = [await crowd(game), await crowd(game)];
    const both = (read) => [raw, plain].map(read);
    const readouts = both(({ client }) => client.readout("Pose", "x", "frame", "look.yaw", "home.y"));
    const diaries = both(({ client }) => diary(client, ...(listens ? ["Pose"] : [])));
    const mover = new Mover();

    for (const { act, id, fields, ms, looks } of script) {
      const pose = { ...mover.poses.get(id), ...fields };
      const tick = Math.max(raw.client.replica.tick, Math.floor(raw.link.nowMs / 50) - 7);
      const send = ({ link, client }, ...sections) => link.receive(w.tick(tick - client.replica.tick), ...sections);
      if (act === "return") both((side) => send(side, w.gone(id)));
      if (act !== "wait") {
        send(raw, act === "move" ? mover.move(id, pose, tick) : mover.resend(id, pose));
        send(plain, whole(id, pose));
      }
      both(({ link }) => link.pass(ms));
      both(({ client }) => client.update());

      for (const readout of readouts) readout.read();
      expect(readouts[0].numbers).toEqual(readouts[1].numbers);
      if (!looks) continue;
      const [drawn, newest] = [valuesIn(raw.client.world), valuesIn(raw.client.replica)];
      expect([drawn, newest]).toEqual([valuesIn(plain.client.world), valuesIn(plain.client.replica)]);
      expect([...drawn, ...newest].flatMap((value) => [value, value.look]).every(Object.isFrozen)).toBe(true);
      blends += drawn.filter(({ x }) => Math.abs(100 * x - Math.round(100 * x)) > 1e-6 && Math.abs(x) < 4.99).length;
    }
    expect(diaries[0]).toEqual(diaries[1]);
  });

  await fc.assert(agree, { seed: 1, numRuns: 15 });
  expect(blends).toBeGreaterThan(50);
});

/** A client whose entity 2 has moved twice, and is drawn on its way. */
async function underWay(prepare) {
  const { link, client } = await crowd();
  const prepared = prepare(client);
  const mover = new Mover();
  for (const tick of [2, 3]) {
    link.pass(tick === 2 ? 50 : 20);
    link.receive(mover.move(2, { ...START, x: 100 * tick }, tick));
    link.pass(30);
    client.update();
  }
  return { client, prepared };
}

test("a game that draws by readout has no value made for it", async () => {
  let freeze;
  const { client, prepared: readout } = await underWay((client) => {
    freeze = vi.spyOn(Object, "freeze");
    return client.readout("Pose", "x");
  });
  readout.read();
  const madeUnasked = freeze.mock.calls.length;
  const { x } = client.replica.get(2, "Pose");
  const madeOnRequest = freeze.mock.calls.length;
  freeze.mockRestore();

  expect([madeUnasked, madeOnRequest, x]).toEqual([0, 1, 3]);
  expect(readout.numbers[0]).toBeCloseTo(2.5);
});

test("a value is one object however it is reached, and so are its unchanged parts", async () => {
  const heard = [];
  const { client, prepared: first } = await underWay((client) => {
    client.onChanged("Pose", (_, value, before) => heard.push({ value, before }));
    return client.replica.get(2, "Pose");
  });

  expect(heard[0].before).toBe(first);
  expect(heard[1].before).toBe(heard[0].value);
  expect(client.replica.get(2, "Pose")).toBe(heard[1].value);
  expect(client.world.get(2, "Pose").x).toBeCloseTo(2.5);
  expect(client.world.get(2, "Pose").look).toBe(first.look);
});
