import { createHash } from "node:crypto";
import { expect } from "vitest";
import { distance, TURN } from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/map.js";
import {
  isFree,
  riderOf,
} from "../../../examples/src/main/resources/dev/sameworld/examples/island/page/rules/vehicles.js";
import { startDelayingRelay } from "../support/delay.js";
import { useIsland } from "../support/island.js";
import { LONG } from "../support/long.js";
import { eventually } from "../support/programs.js";

const test = useIsland();
const EAST = 0;

/** Noise, so that nothing on the way can make it smaller. */
const TEXTURE = new Uint8Array(createHash("shake128", { outputLength: 65_536 }).update("paint").digest());

const textureOf = ({ replica }, vehicle) => Buffer.from(replica.get(vehicle, "Texture")?.pixels ?? []);
const gapsOf = (byTick) => [...byTick.keys()].map((tick, index, ticks) => tick - ticks[index - 1]).slice(1);

/** The first vehicle is parked facing the road east. */
async function drive(driver) {
  const [vehicle] = driver.replica.entities("Vehicle");
  driver.standBy(vehicle);
  await driver.act("Drive");
  await driver.sees(driver.client.avatar, "Riding", { vehicle });
  return vehicle;
}

/** The driver's time stops at that speed, or they could run out of road before the server has confirmed it. */
function reachSpeed(driver, vehicle, speed) {
  driver.direction = EAST;
  driver.movesWhile = (world) => (world.get(vehicle, "Momentum")?.speed ?? 0) <= speed + 1;
  return eventually(() => expect(driver.replica.get(vehicle, "Momentum")?.speed).toBeGreaterThan(speed));
}

/** Waits for the host to stop the vehicle, and for every screen to show it there. */
async function comesToRest(vehicle, host, ...others) {
  await eventually(() =>
    expect([isFree(host.replica, vehicle), host.replica.has(vehicle, "Momentum")]).toEqual([true, false]),
  );
  const { x, y } = host.replica.get(vehicle, "Course");
  for (const { client } of [host, ...others]) {
    await eventually(() => expect(client.world.get(vehicle, "Course")).toMatchObject({ x, y }));
  }
  return { x, y };
}

test.concurrent("of two who grab a vehicle one gets it, and it is then neither parked nor to be had", async ({
  room,
}) => {
  const [ann, ...rivals] = await room.gather(3);
  const [vehicle] = ann.replica.entities("Vehicle");

  const grabs = await Promise.allSettled(rivals.map(({ client }) => client.take(vehicle)));

  expect(grabs.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const driver = rivals[grabs.findIndex(({ status }) => status === "fulfilled")];
  for (const { client } of [ann, ...rivals]) {
    await eventually(() => expect(riderOf(client.world, vehicle)).toBe(driver.client.avatar));
    expect(isFree(client.world, vehicle)).toBe(false);
  }
  await expect(ann.client.take(vehicle)).rejects.toThrow("someone else has that");

  await driver.act("Jump out");
  await drive(ann);
});

test.concurrent("a driver is sent at 15 Hz; the vehicle then coasts at 5 Hz, and rests in one place for all", async ({
  room,
}) => {
  const [ann, bob, cat] = await room.gather(3);
  const vehicle = await drive(bob);
  expect(cat.client.write((tx) => tx.seconds)).toBe(1 / 15);

  await reachSpeed(bob, vehicle, 24);
  const exit = bob.client.world.get(vehicle, "Course");
  bob.direction = undefined;
  await bob.act("Jump out");

  await eventually(() => expect(isFree(cat.replica, vehicle)).toBe(true));
  const course = cat.record(vehicle, "Course");
  const rest = await comesToRest(vehicle, ann, bob, cat);
  expect(distance(rest, exit)).toBeGreaterThan(10);
  // A busy machine can miss a send, which lengthens a gap. Nothing can shorten one.
  expect(Math.min(...gapsOf(course))).toBe(3);
  await comesToRest(vehicle, ann, await room.join());

  // So he drives in circles until each rate has been kept up.
  await drive(bob);
  bob.movesWhile = () => true;
  const position = cat.record(bob.client.avatar, "Position");
  course.clear();
  await eventually(() => {
    bob.direction = bob.client.world.get(vehicle, "Course").heading + TURN / 4;
    expect(["", ...gapsOf(position), ""].join()).toContain(",1,1,1,1,");
    expect(["", ...gapsOf(course), ""].join()).toContain(",3,3,3,");
  });
});

test.concurrent("when the host leaves at the wheel, the vehicle rolls on under the next", async ({ room }) => {
  const [ann, bob, cat] = await room.gather(3);
  const vehicle = await drive(ann);
  await reachSpeed(ann, vehicle, 24);
  const handedOver = ann.client.world.get(vehicle, "Course");

  ann.close();

  await cat.seesHost(bob);
  expect(distance(await comesToRest(vehicle, bob, cat), handedOver)).toBeGreaterThan(10);
});

test.concurrent("a 64 KB texture, painted while another drives, reaches a late joiner after both have gone", async ({
  room,
}) => {
  const [ann, bob] = await room.gather(2);
  const vehicle = await drive(bob);
  const paint = (pixels) => ann.client.send("Paint", { vehicle, pixels });

  await paint(TEXTURE);
  await expect(paint(new Uint8Array(129 * 129 * 4))).rejects.toMatchObject({ kind: "invalid" });
  await expect(paint(new Uint8Array(1000))).rejects.toThrow("a square of RGBA pixels");
  ann.close();
  bob.close();

  const cat = await room.join();
  expect(textureOf(cat, vehicle).equals(TEXTURE)).toBe(true);
  await cat.client.send("Paint", { vehicle, pixels: new Uint8Array() });
  await cat.sees(vehicle, "Texture", undefined);
});

test("a driver who drops frees the vehicle, and comes back on foot", async ({ room }) => {
  const ann = await room.join();
  const link = await startDelayingRelay(room.server.port, { delayMs: 0, jitterMs: 0, seed: 1 });
  const bob = await room.join({ port: link.port, reconnectForMs: 0 });
  const vehicle = await drive(bob);
  await reachSpeed(bob, vehicle, 8);

  link.cut();

  await comesToRest(vehicle, ann);
  expect(riderOf(ann.replica, vehicle)).toBe(0);
  await drive(ann);
  const back = await room.join({ credential: bob.client.credential });
  expect(back.client.avatar).toBe(bob.client.avatar);
  await ann.sees(back.client.avatar, "Riding", undefined);
});

test.runIf(LONG)("a server that is killed comes back with the island as it was", async ({ room }) => {
  const ann = await room.join({ reconnectForMs: 0 });
  const vehicle = await drive(ann);
  await ann.click(ann.replica.entities("Building")[0]);
  await ann.client.send("Paint", { vehicle, pixels: TEXTURE });
  const island = ann.island();

  await room.server.killAndRestart();

  const bob = await room.join();
  expect(bob.island()).toEqual(island);
  expect(textureOf(bob, vehicle).equals(TEXTURE)).toBe(true);
  await drive(bob);
});
