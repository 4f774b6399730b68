import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { eventually } from "../support/programs.js";
import { games } from "../support/shared-servers.js";

async function enter(room, hero) {
  const client = await join(`ws://${games.host}/caves/${encodeURIComponent(room)}`, { joinOptions: { hero } });
  onTestFinished(() => client.close());
  return client;
}

const heroes = ({ replica }) => replica.entities("Hero").map((entity) => replica.get(entity, "Hero").name);

test("the game reads a join's options, and may refuse them with a reason", async () => {
  expect(heroes(await enter("gate", "elf"))).toEqual(["elf"]);
  await expect(enter("gate", "")).rejects.toMatchObject({ reason: "refused", message: "choose a hero" });
});

test("a client follows its player to another room and back, with what they carry", async () => {
  const stayer = await enter("hall", "dwarf");
  const host = await enter("洞窟 2", "troll");
  const ann = await enter("hall", "elf");
  const { player } = ann;
  const lines = [];
  ann.onRemoved("Hero", (_, { name }) => lines.push(`${name} is gone`));
  ann.onDrop((why) => lines.push(why.reason));
  ann.onRejoin(() => lines.push(`in ${ann.room}`));

  await ann.send("Go", { room: "洞窟 2" });

  await eventually(() => expect(lines.at(-1)).toBe("in 洞窟 2"));
  expect(lines.slice(0, -1).sort()).toEqual(["dwarf is gone", "elf is gone"]);
  expect([ann.player, ann.replica.get(ann.avatar, "Hero")]).toEqual([player, { name: "elf" }]);
  await eventually(() => expect([heroes(stayer), heroes(host)]).toEqual([["dwarf"], ["troll", "elf"]]));

  await ann.send("Go", { room: "hall" });

  await eventually(() => expect([ann.room, heroes(ann)]).toEqual(["hall", ["dwarf", "elf"]]));
});

test("a traveller who is refused stays, with what they carried", async () => {
  const ann = await enter("porch", "elf");
  const turnedBack = new Promise((resolve) => ann.onEvent("TurnedBack", resolve));

  await ann.send("Go", { room: "vault" });

  expect(await turnedBack).toEqual({ reason: "the vault is shut" });
  await eventually(() => expect([ann.room, ann.connected, heroes(ann)]).toEqual(["porch", true, ["elf"]]));
});
