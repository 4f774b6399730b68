import { expect, test } from "vitest";
import { diary, reconnect } from "./support/link.js";
import { avatarAt, FIRST_VIEW, inMeadow, MEADOW, PLANT, SAY, TWINS } from "./support/meadow.js";
import { applied, byte, claim, command, input, READY, sint, step, text } from "./support/wire.js";

const RIGHT = { dx: 1 };
const walk = (dx, toss = false) => input(0, sint(dx) + byte(+toss));
const near = (values) => values.map((value) => expect.closeTo(value, 9));
const movesOf = (drawn) => drawn.slice(1).map((x, i) => x - drawn[i]);

test("walking shows at once and evenly, while the replica stays as the server has it", async () => {
  const { link, client, x, play } = await inMeadow();

  const drawn = play(11, 10, RIGHT);

  expect(movesOf(drawn)).toEqual(near(Array(10).fill(0.2)));
  expect(x(client.replica)).toBe(0);
  expect(link.take()).toEqual([walk(1) + step(), step(), step()]);
});

test.each([5, 30, 60, 144])("at %d frames a second there is one step a tick", async (rate) => {
  const { client, x, play } = await inMeadow();
  const lines = diary(client, "Position");

  play(rate, 1000 / rate, RIGHT);
  play(1, 0, RIGHT);

  expect(x()).toBeCloseTo(20, 6);
  // The step at the full second is due to within the rounding of the frames' times.
  expect(lines.length).toBeOneOf([20, 21]);
});

test("steps that the server confirms as predicted change nothing", async () => {
  const { link, client, play } = await inMeadow();
  const before = play(20, 10, RIGHT);
  const lines = diary(client, "Position");

  link.receive(avatarAt(2), applied(2));
  const after = play(5, 10, RIGHT);

  expect(movesOf([before.at(-1), ...after])).toEqual(near(Array(5).fill(0.2)));
  expect(lines).toEqual(['changed Position 2 {"x":5,"y":0}']);
});

test("a correction is told at once, and drawn over 200 ms without holding the walk up", async () => {
  const { link, client, play } = await inMeadow();
  const before = play(18, 10, RIGHT);
  const lines = diary(client, "Position");

  link.receive(avatarAt(0), applied(2));
  const after = play(25, 10, RIGHT);

  expect(lines[0]).toBe('changed Position 2 {"x":2,"y":0}');
  expect(movesOf([before.at(-1), ...after])).toEqual(near([...Array(20).fill(0.1), ...Array(5).fill(0.2)]));
});

test("a press between steps counts once, and its step claims the id of its spawn", async () => {
  const { link, client, play } = await inMeadow();
  play(1, 10, { dx: 0 });
  link.take();

  play(1, 10, { toss: true });
  play(9, 10, { dx: 0 });

  expect(link.take()).toEqual([walk(0, true) + step(claim(100)), walk(0) + step()]);
  expect(client.world.entities("Flag")).toEqual([100]);
});

test("commands keep their places among the steps, and leave on their beat", async () => {
  const { link, client, send, play } = await inMeadow();
  client.onChanged("Position", (_, { x }) => x === 2 && send("Plant", "b"));
  play(1, 10, RIGHT);
  link.take();

  send("Say", "a");
  link.pass(100);
  play(1, 0, RIGHT);

  const plant = command(2, PLANT, text("b") + claim(100));
  expect(link.take().join("")).toBe(command(1, SAY, text("a")) + step() + plant + step());
});

test("steps go on while a large command leaves in parts", async () => {
  const { link, send, play } = await inMeadow();
  send("Say", "x".repeat(100_000));

  play(4, 50, RIGHT);

  const batches = link.take().slice(1);
  expect(batches.filter((bits) => bits.endsWith(step()))).toHaveLength(4);
  expect(batches.filter((bits) => bits.length > 8 * 16384)).toEqual([]);
});

test("a hidden tab steps on by itself until its input times out, and then falls silent", async () => {
  const { link, x, play } = await inMeadow();
  play(1, 0, RIGHT);

  link.pass(1500);

  expect(x()).toBe(20);
  expect(link.take().at(-1)).toBe(walk(0) + step());
  link.pass(400);
  expect(link.take()).toEqual([]);
});

test("with no twin an input takes no steps, and one whose twin has gone keeps them", async () => {
  const { link, client, x, play } = await inMeadow({ twins: {} });
  play(3, 50, RIGHT);
  expect([x(), link.take()]).toEqual([0, [walk(1)]]);

  const unsubscribe = client.predict("Walk", TWINS.Walk);
  play(1, 50, RIGHT);
  unsubscribe();
  play(2, 50, { dx: -1 });

  expect([x(), link.take()]).toEqual([1, [walk(1) + step(), walk(-1) + step(), step()]]);
});

test("a reconnect drops the layers, and the twins predict on the new connection", async () => {
  const { link, client, x, play } = await inMeadow();
  play(3, 50, RIGHT);
  const lines = diary(client, "Position");

  reconnect(link, MEADOW);
  link.receive(...FIRST_VIEW, READY);
  client.update();
  expect(lines).toEqual(["drop connection-lost", 'changed Position 2 {"x":0,"y":0}', "rejoin lobby"]);

  expect(play(2, 50, RIGHT)).toEqual([0, 1]);
  link.receive(avatarAt(2), applied(2));
  client.update();
  expect([x(), client.closed]).toEqual([2, false]);
});

test("a server that confirms more steps than were taken is malformed", async () => {
  const { link, client, play } = await inMeadow();
  const lines = diary(client);
  play(2, 50, RIGHT);

  link.receive(applied(3));
  client.update();

  expect(lines).toEqual(["close malformed"]);
});
