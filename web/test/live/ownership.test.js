import * as fc from "fast-check";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { diary } from "../support/link.js";
import { rules } from "../support/pasture.js";
import { CLASS_PATH, eventually, java } from "../support/programs.js";
import { games } from "../support/shared-servers.js";

let rooms = 0;
let room;

beforeEach(() => {
  room = `ws://${games.host}/pasture/${++rooms}`;
});

async function enter(options) {
  const client = await join(room, { rules, ...options });
  onTestFinished(() => client.close());
  return Object.assign(client, { stop: client.run() });
}

async function enterFromJava() {
  const program = java(["-cp", CLASS_PATH, "Pasture", room]);
  onTestFinished(() => program.stop());
  return { ...program, player: Number((await program.printed("joined as")).split(" ").at(-1)) };
}

const sees = (client, entity, name, value) => eventually(() => expect(client.replica.get(entity, name)).toEqual(value));
const ownedBy = (client, entity, owner) =>
  eventually(() => expect(client.replica.exists(entity) && client.replica.owner(entity)).toBe(owner));
const first = (client, name) => eventually(() => client.replica.entities(name)[0] ?? expect.fail(`no ${name}`));

test("a ball is spawned, written, given, taken by exactly one, and popped by its owner's timer", async () => {
  const [ann, bob, cy] = [await enter(), await enter(), await enter()];

  const ball = ann.spawn({ Ball: {}, Position: { x: 1, y: 2 } });
  ann.write((tx) => tx.set(ball, "Position", { x: 3.125, y: 2 }));
  expect(ann.world.get(ball, "Position")).toEqual({ x: 3.125, y: 2 });
  await sees(bob, ball, "Position", { x: 3.13, y: 2 });

  ann.write((tx) => tx.setOwner(ball, bob.player));
  expect(ann.owns(ball)).toBe(false);
  await ownedBy(bob, ball, bob.player);
  await ann.send("Kick", { ball, dx: 2 });
  await expect(ann.send("Kick", { ball, dx: 0 })).rejects.toMatchObject({ kind: "refused", reason: "a miss" });
  await sees(bob, ball, "Position", { x: 5.125, y: 2 });

  bob.write((tx) => tx.setOwner(ball, "server"));
  await ownedBy(cy, ball, "server");
  await Promise.allSettled([ann.take(ball), cy.take(ball)]);
  const winners = [ann, cy].filter((client) => client.owns(ball));
  expect(winners).toHaveLength(1);

  winners[0].write((tx) => tx.schedule(ball, "Pop", {}, 100));
  await sees(bob, ball, "Ball", undefined);
});

test("a ball that is let go, falls, and is lifted to where it was, is there for everyone", async () => {
  const [ann, bob] = [await enter(), await enter()];
  const [high, low] = [2, 0].map((y) => ({ x: 0, y }));
  const ball = ann.spawn({ Ball: {}, Position: high });
  ann.write((tx) => tx.setOwner(ball, bob.player));
  await eventually(() => expect(bob.owns(ball)).toBe(true));
  bob.write((tx) => tx.set(ball, "Position", low));
  bob.write((tx) => tx.setOwner(ball, "server"));
  await ownedBy(ann, ball, "server");
  await sees(bob, ball, "Position", low);

  await ann.take(ball);
  ann.write((tx) => tx.set(ball, "Position", high));

  await Promise.all([ann, bob].map((client) => sees(client, ball, "Position", high)));
});

test("a refused write snaps back with those built on it, and the next one holds", async () => {
  const ann = await enter();
  const ball = ann.spawn({ Ball: {}, Position: { x: 1, y: 0 } });
  await sees(ann, ball, "Position", { x: 1, y: 0 });
  const lines = diary(ann, "Position");

  ann.write((tx) => tx.set(ball, "Position", { x: 200, y: 0 }));
  ann.write((tx) => tx.update(ball, "Position", ({ x }) => ({ x, y: 5 })));
  await eventually(() => expect(ann.world.get(ball, "Position")).toEqual({ x: 1, y: 0 }));
  expect(lines.filter((line) => line.includes(` ${ball} `))).toHaveLength(3);

  ann.write((tx) => tx.set(ball, "Position", { x: 2, y: 0 }));
  await sees(ann, ball, "Position", { x: 2, y: 0 });
});

test("the server reads every patch as it was meant, though each is made from one not yet confirmed", async () => {
  const mood = fc.constantFrom("CALM", "CROSS", "ASLEEP");
  const label = fc.string({ unit: fc.constantFrom("a", "B", "\uffff", "😀"), maxLength: 2 });
  const pocket = fc.record({ label, weight: fc.constantFrom(-1.25, 0, 0.1, 9, 10) });
  const few = { maxLength: 5 };
  const sizes = fc.array(fc.constantFrom(-1n, 9n, 10n), { maxLength: 2 });
  const spare = fc.record({ mark: fc.uint8Array({ min: 127, max: 128, maxLength: 2 }), sizes });
  const fields = {
    open: fc.boolean(),
    count: fc.integer(),
    serial: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
    mood,
    paint: fc.uint8Array({ max: 2, ...few }),
    lining: fc.option(pocket),
    pockets: fc.array(pocket, few),
    tags: fc.array(label, few),
    spares: fc.array(spare, few),
    moods: fc.array(fc.tuple(fc.integer({ min: -2, max: 11 }), fc.array(mood, few)), few).map((all) => new Map(all)),
  };
  const edits = fc.sample(fc.record(fields, { requiredKeys: [] }), { seed: 5, numRuns: 300 });
  const ann = await enter();
  const ball = ann.spawn({ Ball: {}, Bag: {}, Position: {} });

  for (let round = 1; edits.length > 0; round++) {
    for (const edit of edits.splice(0, 10)) {
      ann.write((tx) => {
        tx.update(ball, "Bag", (bag) => ({ ...bag, ...edit }));
        tx.set(ball, "Position", { x: 0, y: round });
        // An event keeps a write from being folded into the next.
        tx.emitAt(ball, "Rustle", {});
      });
    }
    const written = ann.world.get(ball, "Bag");
    await sees(ann, ball, "Position", { x: 0, y: round });
    expect(ann.replica.get(ball, "Bag")).toEqual(written);
  }
});

test("the role passes from JavaScript to Java and back, and every pending click counts once", async () => {
  const ann = await enter();
  const bush = await first(ann, "Bush");
  const jo = await enterFromJava();
  const bob = await enter();
  const hosts = [];
  bob.onHostChange((player) => hosts.push(player));
  const clicks = [];
  const click = (times) => clicks.push(...Array.from({ length: times }, () => bob.send("Click", { bush })));

  const ball = bob.spawn({ Ball: {}, Bag: {}, Position: { x: 0.125, y: 0 } });
  bob.write((tx) => tx.setOwner(ball, jo.player));
  await ownedBy(bob, ball, "server");
  await bob.take(ball);
  expect(bob.replica.get(ball, "Position")).toEqual({ x: 1.125, y: 0 });

  click(8);
  await clicks[2];
  ann.close();
  click(8);
  await clicks[10];
  await jo.printed("Rustle[clicks=10]");
  await jo.stop();
  click(8);

  expect(await Promise.all(clicks)).toEqual(clicks.map((_, i) => i + 1));
  expect(hosts).toEqual([jo.player, bob.player]);
  expect(bob.replica.entities("Bush")).toEqual([bush]);
  const sheep = await first(bob, "Sheep");
  const { x } = bob.replica.get(sheep, "Position");
  await eventually(() => expect(bob.replica.get(sheep, "Position").x).toBeGreaterThan(x + 0.2));
});

test("when the host of two leaves, the other knows that it is the host, and a newcomer gets in", async () => {
  const ann = await enter();
  const bush = await first(ann, "Bush");
  const bob = await enter();
  const hosts = [];
  bob.onHostChange((player) => hosts.push(player));

  ann.close();
  const cy = await enter();

  expect(await cy.send("Click", { bush })).toBe(1);
  expect([hosts, cy.world.host, bob.owns(bush)]).toEqual([[bob.player], bob.player, true]);
});

test("a player who joins during a run of clicks gets each once, in the first view or after it", async () => {
  const ann = await enter();
  const bush = await first(ann, "Bush");
  let total = await ann.send("Click", { bush });
  const heard = [];
  let atJoin;
  const joining = enter().then((late) => {
    atJoin = late.replica.get(bush, "Bush").clicks;
    late.onEvent("Rustle", ({ clicks }) => heard.push(clicks));
    return late;
  });

  while (heard.length < 3) total = await ann.send("Click", { bush });

  await sees(await joining, bush, "Bush", { clicks: total });
  await eventually(() => expect(heard.at(-1)).toBe(total));
  expect(heard[0]).toBeGreaterThan(1);
  expect(heard[0]).toBeLessThanOrEqual(atJoin + 1);
  expect(heard).toEqual(heard.map((_, i) => heard[0] + i));
});

test("a client that may not host is passed over", async () => {
  const ann = await enter({ canHost: false });
  const bob = await enter();

  await eventually(() => expect(ann.world.host).toBe(bob.player));
  expect(ann.world.owner(await first(ann, "Bush"))).toBe("host");
});
