import { expect, test, vi } from "vitest";
import { deltas } from "./support/deltas.js";
import { diary, joined, Link } from "./support/link.js";
import { AVATAR, avatarAt, EXACT, exact, inMeadow, MEADOW, POSITION, rounded } from "./support/meadow.js";
import { claim, command, entity, f64, gone, input, schema, seen, sint, T, unset, whole } from "./support/wire.js";

test("an exact value is shown in place of the rounded one, for as long as it is there", async () => {
  const { link, client } = await inMeadow();
  const lines = diary(client, "Position");

  link.receive(avatarAt(1.1));
  link.receive(deltas({ [POSITION]: { 0: [4, 0] }, [EXACT]: { 0: [`1${f64(2.9)}`, 0] } }));
  link.receive(entity(AVATAR, unset(EXACT)));
  link.receive(entity(AVATAR, exact(3)));
  link.receive(entity(AVATAR, rounded(9)));
  link.receive(gone(AVATAR));
  client.update();

  expect(lines).toEqual([
    'changed Position 2 {"x":1.1,"y":0}',
    'changed Position 2 {"x":2.9,"y":0}',
    'changed Position 2 {"x":3,"y":0}',
    'removed Position 2 {"x":3,"y":0}',
  ]);
});

test("an exact form is no component of its own", async () => {
  const warned = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { client } = await inMeadow();

  expect(client.replica.has(AVATAR, "Position$exact")).toBe(false);
  expect(warned).toHaveBeenCalledOnce();
  warned.mockRestore();
});

test("an exact form of another shape is malformed", async () => {
  const link = new Link();

  link.receive(schema({ components: [MEADOW.components[0], ["Position$exact", T.record({ x: T.string() })]] }));

  await expect(link.joined).rejects.toMatchObject({ reason: "malformed" });
});

test("commands and inputs say what the frame in which they were given had drawn", async () => {
  const game = {
    components: [["Height", T.double(), { smoothed: true, rewindable: true }]],
    commands: [["Shoot", T.int()]],
    inputs: [["Aim", T.int()]],
    predicted: ["Shoot"],
  };
  const { link, client } = await joined(game, entity(2, whole(0, f64(1))));
  for (let height = 2; height <= 4; height++) {
    link.pass(50);
    link.receive(entity(2, whole(0, f64(height))));
  }
  link.pass(20);
  client.update();
  const drawn = client.world.get(2, "Height");
  client.input("Aim", 0);
  link.take();

  client.input("Aim", 5);
  client.send("Shoot", 6).catch(() => {});
  link.pass(30);
  link.receive(entity(2, whole(0, f64(5))));
  client.update();
  link.pass(20);

  // A height is its tick, and is drawn one period before the render time.
  expect(drawn % 1).not.toBe(0);
  const saw = seen(4, drawn + 1);
  expect(link.take()).toEqual([input(0, sint(5)) + saw + command(1, 0, sint(6)) + saw + claim()]);
});

test("what a twin has written is no part of what its player saw", async () => {
  const game = { components: [["Height", T.double(), { rewindable: true }]], commands: [["Lift", T.int()]] };
  const { client } = await joined({ ...game, predicted: ["Lift"] }, entity(2, whole(0, f64(1))));
  const saw = [];
  client.predict("Lift", (tx, player, height) => {
    tx.set(2, "Height", height);
    saw.push(tx.seenBy(player).get(2, "Height"), tx.get(2, "Height"));
  });

  client.send("Lift", 9).catch(() => {});
  client.update();

  expect(saw).toEqual([1, 9]);
});
