import { expect } from "vitest";
import {
  ANIMATION_MS,
  isAround,
} from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/effects.js";
import {
  REGROW_MS,
  TRAITS,
} from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/rules/clicks.js";
import { agree, useIsland } from "../support/island.js";
import { eventually } from "../support/programs.js";

const test = useIsland();
const stepped = (look, trait, clicks = 1) => ({ ...look, [trait]: (look[trait] + clicks) % TRAITS[trait] });
const targetsOf = ({ cues }) => cues.map(({ target }) => target);

test.concurrent("players who arrive together get one island: 81 plants, 16 buildings, 66 islanders and 7 vehicles", async ({
  room,
}) => {
  const players = await Promise.all([room.join(), room.join(), room.join()]);

  await agree(...players);
  for (const { replica } of players) {
    const kinds = ["Plant", "Building", "Islander", "Vehicle"];
    expect(kinds.map((kind) => replica.entities(kind).length)).toEqual([81, 16, 66, 7]);
  }
});

test.concurrent("a click cycles one trait, and takes 1 from a plant and 2 from a building", async ({ room }) => {
  const [ann, bob] = await room.gather(2);

  for (const [kind, left] of Object.entries({ Plant: 7, Building: 8, Islander: undefined })) {
    const clicks = Object.keys(TRAITS).map(async (trait, index) => {
      const target = bob.replica.entities(kind)[index];
      const before = bob.replica.get(target, "Look");

      await bob.click(target, trait);

      await ann.sees(target, "Look", stepped(before, trait));
      expect(bob.replica.get(target, "Counter")?.left).toBe(left);
    });
    await Promise.all(clicks);
  }
  await agree(ann, bob);
});

test.concurrent("a player's character is theirs to change, and others see it", async ({ room }) => {
  const [ann, bob] = await room.gather(2);
  const { avatar } = bob.client;
  const before = bob.replica.get(avatar, "Look");

  await expect(ann.click(avatar)).rejects.toThrow("their own looks");
  await bob.click(avatar, "variant");

  await ann.sees(avatar, "Look", stepped(before, "variant"));
});

test.concurrent("simultaneous clicks all count, until the thing has sunk; it grows back under the next host", async ({
  room,
}) => {
  const [ann, bob, cat] = await room.gather(3);
  const [[plant], [building]] = [ann.replica.entities("Plant"), ann.replica.entities("Building")];
  const looks = [plant, building].map((target) => ann.replica.get(target, "Look"));
  const rush = async (target) => {
    const clicks = [ann, bob, cat].flatMap((player) => [1, 2, 3].map(() => player.click(target)));
    return (await Promise.allSettled(clicks)).map(({ reason }) => reason?.reason).filter(Boolean);
  };
  const firstClickMs = bob.replica.timeMs;

  const refusals = await Promise.all([rush(plant), rush(building)]);

  expect(refusals).toEqual([1, 4].map((count) => Array(count).fill("That has sunk. It will grow back.")));
  await bob.sees(plant, "Look", stepped(looks[0], "colour", 8));
  await bob.sees(building, "Look", stepped(looks[1], "colour", 5));
  expect([plant, building].map((target) => bob.replica.get(target, "Counter").left)).toEqual([0, 0]);

  ann.close();

  await cat.sees(plant, "Counter", { left: 8 });
  await cat.sees(building, "Counter", { left: 10 });
  expect(cat.replica.timeMs - firstClickMs).toBeGreaterThan(0.95 * REGROW_MS);
});

test.concurrent("everyone near gets the animation, and a sound that fades from 15 to 100 units", async ({ room }) => {
  const players = await room.gather(5);
  const [plant, other] = players[0].replica.entities("Plant");
  for (const [index, units] of [15, 32, 57.5, 91.5, 100].entries()) players[index].standBy(plant, units);
  const far = players[4];

  await far.click(plant);

  await eventually(() =>
    expect(players.map(({ cues }) => cues.map(({ volume }) => volume))).toEqual([[1], [0.8], [0.5], [0.1], []]),
  );
  expect(players.map(({ effects }) => effects.progress(plant))).toEqual([0, 0, 0, 0, undefined]);
  far.standBy(other, 0);
  await far.click(other);
  await eventually(() => expect(far.cues).toMatchObject([{ target: other, volume: 1 }]));
  await agree(...players);
});

test.concurrent("a second click during an animation changes the data and skips the effect", async ({ room }) => {
  const [ann, bob] = await room.gather(2);
  const [plant, marker] = ann.replica.entities("Plant");
  const before = ann.replica.get(plant, "Look");
  const heard = [];
  ann.client.onEvent("Clicked", ({ target }) => heard.push(target));
  const clickAt = async (nowMs, target) => {
    ann.nowMs = nowMs;
    const count = heard.length;
    await bob.click(target, "mood");
    await eventually(() => expect(heard).toHaveLength(count + 1));
  };
  ann.standBy(plant);

  await clickAt(0, plant);
  await clickAt(ANIMATION_MS / 2, plant);

  expect([targetsOf(ann), ann.effects.progress(plant)]).toEqual([[plant], 0.5]);
  await ann.sees(plant, "Look", stepped(before, "mood", 2));
  expect(ann.replica.get(plant, "Counter").left).toBe(6);
  await clickAt(ANIMATION_MS, plant);
  ann.standBy(marker);
  await clickAt(ANIMATION_MS, marker);
  expect(targetsOf(ann)).toEqual([plant, plant, marker]);
});

test.concurrent("the host walks the islanders, and at each tick everyone has them in the same places", async ({
  room,
}) => {
  const [ann, bob, cat, dan] = await room.gather(4);
  const islanders = dan.replica.entities("Islander");
  const watch = ({ client, replica }) => {
    const byTick = new Map();
    const placeOf = (islander) =>
      [islander, replica.get(islander, "Course").x, replica.get(islander, "Course").y].join();
    client.onChanged("Course", () => byTick.has(replica.tick) || byTick.set(replica.tick, islanders.map(placeOf)));
    return byTick;
  };
  const [byAnn, byBob] = [watch(ann), watch(bob)];
  const walkUnder = async (byHost) => {
    const [byCat, byDan] = [watch(cat), watch(dan)];
    const shared = () => [...byCat.keys()].filter((tick) => byDan.has(tick));
    await eventually(() => {
      const [start, end] = [byCat.get(shared()[0]), byCat.get(shared().at(-1))];
      expect(islanders.filter((_, index) => start[index] !== end[index]).length).toBeGreaterThan(15);
      expect(shared().length).toBeGreaterThan(3);
    });
    for (const tick of shared()) expect(byDan.get(tick)).toEqual(byCat.get(tick));
    // The host hears of its own steps at once, and not of their sending, so it misses a send that comes with the next.
    const from = shared().length - 1;
    await eventually(() => {
      const hostHad = new Set([...byHost.values()].flat());
      const matches = (tick) => byCat.get(tick).every((place) => hostHad.has(place));
      expect(shared().slice(from).some(matches)).toBe(true);
    });
  };

  await walkUnder(byAnn);
  ann.close();
  await cat.seesHost(bob);
  await walkUnder(byBob);
});

test.concurrent("a late joiner gets the looks, the 43 colours, the sky and the light, and no old effects", async ({
  room,
}) => {
  const [ann, bob] = await room.gather(2);
  const [[islander], [plant, marker]] = [bob.replica.entities("Islander"), bob.replica.entities("Plant")];
  const look = bob.replica.get(islander, "Look");
  const vehicles = bob.replica.entities("Vehicle");
  const parts = vehicles.flatMap((vehicle) =>
    bob.replica.get(vehicle, "Colours").parts.map((_, part) => ({ vehicle, part })),
  );
  await Promise.all([
    ...parts.map((part, rgb) => [ann, bob][rgb % 2].client.send("Recolour", { ...part, rgb })),
    ann.client.send("SetSky", { colour: 3 }),
    bob.client.send("SetLight", { light: 5 }),
    bob.click(islander, "variant"),
    bob.click(plant),
  ]);

  const cat = await room.join();

  await cat.sees(islander, "Look", stepped(look, "variant"));
  await cat.sees(plant, "Counter", { left: 7 });
  expect(vehicles.flatMap((vehicle) => cat.replica.get(vehicle, "Colours").parts)).toEqual([...Array(43).keys()]);
  expect(cat.replica.singleton("Sky")).toEqual({ colour: 3, light: 5 });
  await agree(ann, bob, cat);
  cat.standBy(marker);
  await bob.click(marker);
  await eventually(() => expect(targetsOf(cat)).toEqual([marker]));
});

test.concurrent("a player who joins during a burst of clicks counts each once", async ({ room }) => {
  const clickers = await room.gather(3);
  const plants = clickers[0].replica.entities("Plant");
  const left = new Map(plants.map((plant) => [plant, 8]));
  let clicks = 0;
  let lastClick = 7 * plants.length;
  const burst = clickers.map(async (player) => {
    while (clicks < lastClick) {
      const plant = plants[clicks++ % plants.length];
      left.set(plant, left.get(plant) - 1);
      await player.click(plant);
    }
  });
  await eventually(() => expect(clicks).toBeGreaterThan(6));

  const dan = await room.join();

  lastClick = clicks + 9;
  await Promise.all(burst);
  await eventually(() =>
    expect(plants.map((plant) => dan.replica.get(plant, "Counter").left)).toEqual([...left.values()]),
  );
  await agree(dan, ...clickers);
});

test.concurrent.for([
  ["leaves", (host) => host.close()],
  ["hides the tab", (host) => host.hideTab()],
])(
  "when the host %s, the longest-present takes over, and each pending click counts once",
  async ([, quit], { room }) => {
    const [ann, bob, cat] = await room.gather(3);
    const plants = cat.replica.entities("Plant").slice(0, 6);
    await cat.seesHost(ann);
    const clicks = [bob, cat].flatMap((player) => plants.map((plant) => player.click(plant)));
    await Promise.race(clicks);

    quit(ann);

    await Promise.all([...clicks, bob.seesHost(bob), cat.seesHost(bob)]);
    await cat.click(plants[0]);
    await agree(bob, cat);
    expect(plants.map((plant) => cat.replica.get(plant, "Counter").left)).toEqual([5, 6, 6, 6, 6, 6]);
    expect(cat.replica.entities("Plant")).toHaveLength(81);
  },
);

test.concurrent("players indoors, the host among them, play no effects, and find the island right on return", async ({
  room,
}) => {
  const [ann, bob, cat] = await room.gather(3);
  const [[building], [plant]] = [cat.replica.entities("Building"), cat.replica.entities("Plant")];
  for (const player of [ann, bob]) {
    player.standBy(building);
    await player.act("Go inside");
  }
  await eventually(() => {
    expect(cat.replica.entities("Visitor")).toEqual([cat.client.avatar]);
    expect(bob.replica.entities("Visitor")).toEqual([ann.client.avatar, bob.client.avatar]);
    expect(bob.replica.entities("Look")).toHaveLength(2);
  });
  cat.standBy(building);

  await Promise.all([cat.click(building), cat.click(plant), cat.client.send("SetLight", { light: 4 })]);
  await bob.click(bob.client.avatar);

  await cat.seesHost(ann);
  await ann.sees(building, "Counter", { left: 8 });
  const annDraws = (entity) => isAround(ann.client.world, ann.client.avatar, entity);
  expect(ann.replica.entities("Look").filter(annDraws)).toEqual([ann.client.avatar, bob.client.avatar]);
  expect(ann.replica.entities("Vehicle").filter(annDraws)).toEqual([]);
  await eventually(() => expect([ann, bob].map(targetsOf)).toEqual([[bob.client.avatar], [bob.client.avatar]]));
  expect(targetsOf(cat)[0]).toBe(building);
  expect(targetsOf(cat)).not.toContain(bob.client.avatar);

  for (const player of [ann, bob]) await player.act("Go outside");

  await bob.sees(plant, "Counter", { left: 7 });
  await agree(ann, bob, cat);
  expect([ann, bob].map(({ cues }) => cues.length)).toEqual([1, 1]);
  await eventually(() => expect(cat.replica.entities("Visitor")).toHaveLength(3));
});
