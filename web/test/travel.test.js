import { expect, test } from "vitest";
import { Refusal, UnknownOutcome } from "../src/index.js";
import { diary, GUEST, joined, Link } from "./support/link.js";
import { named, PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

const done = (sequence, value) => w.result(sequence, 0, 0, w.sint(value));
const send = (client) => client.send("Rename", {}).catch((error) => error);

function arrive(link, ...firstView) {
  link.receive(w.welcome(7, GUEST));
  link.receive(...firstView, w.READY);
}

test.each([120_000, 0])("MOVED is followed at once, with a reconnectForMs of %d", async (reconnectForMs) => {
  const { link, client } = await joined({ ...PLAZA, join: { reconnectForMs } }, w.entity(2, named("ann")));
  const lines = diary(client, "Name");
  link.receive(w.moved("cave", true));
  expect(link.dialled.at(-1)).toEqual({ atMs: 400, url: "ws://test/plaza/cave" });
  expect(client).toMatchObject({ room: "lobby", connected: false, closed: false });

  expect(link.answer(PLAZA)).toBe(w.join({ credential: GUEST }));
  arrive(link, w.entity(2, named("ann")));

  expect(lines).toEqual(['removed Name 2 {"text":"ann"}', 'added Name 2 {"text":"ann"}', "rejoin cave"]);
});

test("the first join follows MOVED, keeping the rest of its address and its join options", async () => {
  const game = { joinOptions: w.T.record({ hero: w.T.string() }) };
  const link = new Link({ joinOptions: { hero: "elf" } }, "wss://test/games/plaza/lobby?key=1");
  link.receive(w.schema(game));
  link.receive(w.moved("é/$& ?", true));

  expect(link.answer(game)).toBe(w.join({ joinOptions: w.text("elf") }));
  arrive(link);
  expect(link.dialled.at(-1).url).toBe("wss://test/games/plaza/%C3%A9%2F%24%26%20%3F?key=1");
  expect((await link.joined).room).toBe("é/$& ?");
});

test.each([
  [true, Refusal],
  [false, UnknownOutcome],
])("MOVED hands over its results, and complete being %s decides the rest", async (complete, rest) => {
  const { link, client } = await joined({ ...PLAZA, maxCommands: 2 });
  client.update();
  const sent = [send(client), send(client), send(client), send(client)];
  link.receive(done(1, 10));
  link.receive(w.moved("cave", complete, done(1, 99), done(2, 20)));
  client.update();
  expect(await Promise.all(sent)).toEqual([10, 20, expect.any(rest), expect.any(Refusal)]);
});

test("MOVED in place of WELCOME answers the command whose result the drop cut off", async () => {
  const { link, client } = await joined(PLAZA);
  const sent = send(client);
  link.session.lost("cut");
  link.answer(PLAZA);
  link.receive(w.moved("cave", true, done(1, 42)));
  expect(await sent).toBe(42);
});

test("a room that cannot be reached after a move is a drop, and is tried again", async () => {
  const { link, client } = await joined(PLAZA);
  const lines = diary(client);
  link.receive(w.moved("cave", true));
  link.session.lost("cut");
  link.answer(PLAZA);
  arrive(link);
  expect(lines).toEqual(["drop connection-lost", "rejoin cave"]);
});

test("rooms that keep passing the player on are followed ever more slowly, and not for ever", async () => {
  const link = new Link({ reconnectForMs: 0, timeoutMs: 1000 });
  link.receive(w.schema(PLAZA));
  for (let hop = 0; hop < 5; hop++) {
    link.receive(w.moved(`room ${hop}`, true));
    link.answer(PLAZA);
  }
  link.receive(w.moved("again", true));
  expect(link.dialled.map(({ atMs }) => atMs)).toEqual([0, 0, 125, 375, 875, 1000]);
  await expect(link.joined).rejects.toMatchObject({ reason: "timed-out" });
});

test.each([
  ["names no room", w.moved("..", true)],
  ["holds an event", w.moved("cave", true, w.event(0, w.text("")))],
  ["holds a result of another command", w.moved("cave", true, w.result(1, 1, 0))],
])("a MOVED that %s is malformed", async (_, message) => {
  const { link, client } = await joined(PLAZA);
  const sent = send(client);
  link.receive(message);
  link.pass(0);
  expect(await sent).toMatchObject({ cause: { reason: "malformed" } });
  expect(link.dialled).toHaveLength(1);
});

test("the map is the singleton $map, or empty", async () => {
  const { client } = await joined({ components: [["$map", w.T.string()]] }, w.entity(1, w.whole(0, w.text("isle"))));
  expect([client.world.map, (await joined(PLAZA)).client.world.map]).toEqual(["isle", ""]);
});
