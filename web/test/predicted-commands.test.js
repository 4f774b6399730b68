import { describe, expect, onTestFinished, test, vi } from "vitest";
import { diary, reconnect } from "./support/link.js";
import { AVATAR, FIRST_VIEW, flag, inMeadow, MEADOW, PLANT, purse, rounded, SAY, TWINS } from "./support/meadow.js";
import { applied, claim, close, command, entity, gone, ids, maybe, READY, result, text } from "./support/wire.js";

const FLOWER = 50;

const plant = (sequence, words, ...claimed) => command(sequence, PLANT, text(words) + claim(...claimed));
const flags = (world) => world.entities("Flag").map((entity) => `${entity} ${world.get(entity, "Flag").text}`);

function spyOnConsole(method) {
  const spy = vi.spyOn(console, method).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("a command shows in the next update, and its spawn is added once under the id that it claims", async () => {
  const { link, client, send } = await inMeadow();
  const lines = diary(client, "Flag", "Purse");

  send("Plant", "a");
  send("Say", "b");
  expect([lines, link.take()]).toEqual([[], []]);
  client.update();
  expect([flags(client.world), flags(client.replica)]).toEqual([["100 a"], []]);
  expect(link.take()).toEqual([plant(1, "a", 100) + command(2, SAY, text("b"))]);

  link.receive(flag(100, "a"), purse(1), applied(0, 1));
  client.update();

  expect(flags(client.replica)).toEqual(["100 a"]);
  expect(lines).toEqual(['changed Purse 2 {"coins":1}', 'added Flag 100 {"text":"a"}']);
});

test("a script that never calls update has its commands predicted and sent", async () => {
  const { link, client, send } = await inMeadow();
  link.pass(300);

  send("Plant", "a");
  link.pass(0);

  expect([flags(client.world), link.take()]).toEqual([["100 a"], [plant(1, "a", 100)]]);
});

test("a refusal rolls back, and later layers run again without it", async () => {
  const { link, client, send } = await inMeadow();
  for (const words of ["a", "b", "c"]) send("Plant", words);
  client.update();
  expect(link.take()).toEqual([plant(1, "a", 100) + plant(2, "b", 101) + plant(3, "c")]);

  link.receive(applied(0, 1), result(1, PLANT, 1, text("no") + maybe()));
  client.update();

  expect(flags(client.world)).toEqual(["101 b", `${2 ** 52 - 2 ** 32} c`]);
});

test("a callback added during a prediction hears of the spawn once", async () => {
  const { client, send } = await inMeadow();
  const heard = [];
  client.onChanged("Purse", () => client.onAdded("Flag", (entity) => heard.push(entity)));

  send("Plant", "a");
  client.update();

  expect(heard).toEqual([100]);
});

test("a spawn past the granted ids changes id when it is confirmed", async () => {
  const { link, client, send } = await inMeadow({ granted: 1 });
  send("Plant", "a");
  send("Plant", "b");
  client.update();
  expect(link.take()).toEqual([plant(1, "a", 100) + plant(2, "b")]);
  expect(flags(client.world)).toHaveLength(2);

  link.receive(flag(100, "a"), flag(500, "b"), purse(0), applied(0, 2));
  client.update();

  expect(flags(client.world)).toEqual(["100 a", "500 b"]);
});

test("a command that times out before it can leave is rolled back, and gives back its id", async () => {
  const { link, client, send } = await inMeadow({ game: { maxCommands: 1 } });
  send("Say", "in the way");
  send("Plant", "a", { timeoutMs: 100 });
  client.update();
  expect(flags(client.world)).toEqual(["100 a"]);

  link.pass(100);
  client.update();
  expect(flags(client.world)).toEqual([]);

  send("Plant", "b");
  client.update();
  expect(flags(client.world)).toEqual(["100 b"]);
});

test("after a reconnect, commands claim nothing and are not predicted", async () => {
  const { link, client, send } = await inMeadow({ game: { maxCommands: 1 } });
  send("Plant", "sent");
  send("Plant", "held");
  client.update();
  send("Plant", "new");

  reconnect(link, MEADOW);
  link.receive(...FIRST_VIEW, ids(200, 64), READY);
  client.update();

  expect(link.take().join("")).toContain(plant(1, "sent") + plant(2, "held") + plant(3, "new"));
  expect(flags(client.world)).toEqual([]);
});

test("layers go when the client ends", async () => {
  const { link, client, send } = await inMeadow();
  send("Plant", "a");
  client.update();
  const lines = diary(client, "Flag");

  link.receive(close("room-ended", ""));
  client.update();

  expect(lines).toEqual(['removed Flag 100 {"text":"a"}', "close room-ended"]);
});

test("a twin that fails leaves nothing, is reported once, and its command still goes", async () => {
  const reported = spyOnConsole("error");
  const Plant = (tx, player, words) => {
    TWINS.Plant(tx, player, words);
    tx.set(tx.tick + 1000, "Flag", words);
  };
  const { link, client, send } = await inMeadow({ twins: { Plant } });

  send("Plant", "a");
  client.update();
  for (let update = 0; update < 30; update++) link.receive();
  client.update();

  expect([flags(client.world), client.world.get(AVATAR, "Purse")]).toEqual([[], { coins: 2 }]);
  expect(link.take()).toEqual([plant(1, "a")]);
  expect(reported.mock.calls.map(([error]) => error.message)).toEqual([
    expect.stringMatching(/^the prediction of Plant failed: entity \d+ does not exist/),
  ]);
});

describe.each([
  ["sets", (tx) => tx.set(FLOWER, "Flag", { text: "picked" })],
  ["updates", (tx) => tx.update(FLOWER, "Flag", (old) => old)],
  ["reads", (tx) => tx.get(FLOWER, "Flag").text],
  ["locates", (tx) => tx.place(FLOWER).x],
])("a twin that %s an entity that is missing", (_, Plant) => {
  async function reportsAfter(before, after = []) {
    const reported = spyOnConsole("error");
    const { link, client, send } = await inMeadow({ twins: { Plant } });
    link.receive(...before);
    client.update();
    send("Plant", "a");
    client.update();
    link.receive(...after);
    client.update();
    return reported.mock.calls.length;
  }

  test("is reported", async () => expect(await reportsAfter([])).toBe(1));

  test("is not if it went after the first run", async () =>
    expect(await reportsAfter([flag(FLOWER, "a"), entity(FLOWER, rounded(1))], [gone(FLOWER)])).toBe(0));

  test("is not if the player has no avatar", async () => expect(await reportsAfter([gone(AVATAR)])).toBe(0));
});

test("a twin's other mistakes are reported though the player has no avatar", async () => {
  const reported = spyOnConsole("error");
  const { link, client, send } = await inMeadow({ twins: { Plant: (tx) => tx.spwan({}) } });
  link.receive(gone(AVATAR));
  client.update();
  send("Plant", "a");
  client.update();
  expect(reported).toHaveBeenCalledOnce();
});

test("a name has one twin, and a twin of what is not predicted is warned of once and never runs", async () => {
  const warned = spyOnConsole("warn");
  const { client, send } = await inMeadow();
  const twin = vi.fn();

  client.predict("Say", twin)();
  client.predict("Say", twin);
  send("Say", "a");
  client.update();

  expect(warned.mock.calls).toEqual([[expect.stringContaining('predicts no command or input named "Say"')]]);
  expect(twin).not.toHaveBeenCalled();
  expect(() => client.predict("Plant", twin)).toThrow("has a twin already");
  expect(() => client.predict("Other", {})).toThrow(TypeError);
});

test("ids that cannot be granted close the link as malformed", async () => {
  const { link, client } = await inMeadow();
  const lines = diary(client);
  link.receive(ids(1, 1));
  client.update();
  expect(lines).toEqual(["close malformed"]);
});
