import { expect, test, vi } from "vitest";
import { Refusal } from "../src/index.js";
import { AVATAR, inMeadow, PLAYER } from "./support/meadow.js";
import { entity, tick, uint, whole } from "./support/wire.js";

/** Runs a rule as a twin, and gives what it last returned or threw. */
async function predict(rule) {
  const run = {};
  const Plant = (tx) => {
    try {
      run.value = rule(tx);
    } catch (error) {
      run.error = error;
      throw new Refusal("as the rule did");
    }
  };
  const meadow = await inMeadow({ twins: { Plant } });
  meadow.send("Plant", "");
  meadow.client.update();
  return Object.assign(run, meadow, { world: meadow.client.world });
}

test("a write is a frozen copy, with no steps, and with floats of 32 bits", async () => {
  const items = [1, -0];
  const { world } = await predict((tx) => tx.set(AVATAR, "Look", { size: 0.1, heading: -1.25, items }));
  items.push(3);

  expect(world.get(AVATAR, "Look")).toEqual({ size: Math.fround(0.1), heading: -1.25, items: [1, 0] });
  expect(Object.isFrozen(world.get(AVATAR, "Look").items)).toBe(true);
});

test.each([
  [(tx) => tx.set(AVATAR, "Position", { x: Number.NaN, y: 0 }), "Position.x must be a finite number"],
  [(tx) => tx.set(AVATAR, "Position", { x: 2 ** 48, y: 0 }), "Position.x must be"],
  [(tx) => tx.set(AVATAR, "Purse", { coins: 10 }), "Purse.coins must be an integer from 0 to 9"],
  [(tx) => tx.update(AVATAR, "Purse", () => {}), "Purse must be given a value"],
  [(tx) => tx.update(AVATAR, "Flag", (flag) => flag), "has no Flag"],
  [(tx) => tx.set(99, "Purse", { coins: 1 }), "entity 99 does not exist"],
  [(tx) => tx.set(AVATAR, "Cooling", {}), "start it with schedule"],
  [(tx) => tx.set(AVATAR, "$holder", 3), "is the engine's"],
  [(tx) => tx.schedule(AVATAR, "Purse", {}, 5), "not a timer"],
  [(tx) => tx.schedule(AVATAR, "Cooling", {}), "the delay of Cooling"],
  [(tx) => tx.spawn([{ text: "" }]), "give components as an object"],
  [(tx) => tx.spawnAvatar(PLAYER), "has an avatar already"],
  [(tx) => tx.despawn(1), "world entity"],
  [(tx) => tx.sees(PLAYER + 1, AVATAR, "Purse"), "for another player"],
  [(tx) => tx.seenBy(PLAYER), "keeps no past"],
  [(tx) => tx.requireVisible(PLAYER, AVATAR, "Flag"), "not in sight"],
  [(tx) => tx.requireInReach(AVATAR, { x: 3, y: 4 }, 4.99), "out of reach"],
  [(tx) => tx.requireInReach(AVATAR, { zone: "cave", x: 0, y: 0 }, 5), "out of reach"],
  [(tx) => tx.requireInReach(AVATAR, 99, 5), "out of reach"],
])("mistake %# throws, and all that came before it rolls back", async (mistake, complaint) => {
  const { error, world } = await predict((tx) => {
    tx.spawn({ Flag: { text: "first" } });
    tx.remove(AVATAR, "Position");
    tx.set(AVATAR, "Position", { x: 0, y: 0.001 });
    mistake(tx);
  });

  expect(error.message).toContain(complaint);
  expect([world.entities(), world.place(AVATAR).y]).toEqual([[AVATAR], 0]);
});

test("a visitor sees each entity as it is by then, and none that is spawned meanwhile", async () => {
  const { value } = await predict((tx) => {
    const [first, second, third] = ["a", "b", "c"].map((text) => tx.spawn({ Flag: { text } }));
    const seen = [];
    tx.each("Flag", (each, { text }) => {
      seen.push(text);
      if (each !== first) return;
      tx.despawn(second);
      tx.set(third, "Flag", { text: "changed" });
      tx.spawn({ Flag: { text: "new" } });
    });
    return seen;
  });

  expect(value).toEqual(["a", "changed"]);
});

test("a teleport jumps, where another write glides", async () => {
  const far = { x: 50, y: 0 };

  expect((await predict((tx) => tx.teleport(AVATAR, { Position: far }))).x()).toBe(50);
  expect((await predict((tx) => tx.set(AVATAR, "Position", far))).x()).toBe(0);
});

test("a cooldown refuses until its timer has run out, which one on the avatar does with no word from the server", async () => {
  const shots = new Set();
  const Walk = (tx) => {
    if (tx.has(AVATAR, "Cooling") && tx.remainingMs(AVATAR, "Cooling") === 0) return;
    tx.requireCooldown(AVATAR, "Cooling", {}, 101);
    shots.add(tx.tick);
  };
  const { play } = await inMeadow({ twins: { Walk } });

  play(10, 50, {});

  expect([...shots].map((shot) => shot - Math.min(...shots))).toEqual([0, 4, 8]);
});

test("a rule runs at the tick after the last update, once that has passed the one expected", async () => {
  const run = await predict((tx) => [tx.tick, tx.timeMs, tx.seconds, tx.predicting]);

  run.link.receive(tick(40), entity(9, whole(7, uint(PLAYER))));
  run.client.update();

  expect([run.value, run.world.tick]).toEqual([[42, 2100, 0.05, true], 41]);
});

test("a tx is of no use after its rule", async () => {
  const { value: tx } = await predict((given) => given);

  expect(() => tx.get(AVATAR, "Purse")).toThrow("ended with its rule");
  expect(() => tx.spawn()).toThrow("ended with its rule");
});

test("an asynchronous twin leaves nothing, and is told why", async () => {
  const errors = [];
  vi.stubGlobal("reportError", (error) => errors.push(error.message));
  const { client, send } = await inMeadow({ twins: { Plant: async (tx) => tx.spawn() } });

  send("Plant", "");
  client.update();
  delete globalThis.reportError;

  expect([client.world.entities(), errors]).toEqual([[AVATAR], [expect.stringContaining("cannot be asynchronous")]]);
});
