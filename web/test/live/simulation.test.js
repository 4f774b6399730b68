import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { eventually } from "../support/programs.js";
import { games } from "../support/shared-servers.js";

test("a client sees a simulated world move, pause and resume", async () => {
  const client = await join(`ws://${games.host}/tramway/depot`);
  onTestFinished(() => client.close());
  const { replica, world } = client;
  const [tram] = replica.entities("Tram");
  const read = () => ({ metres: replica.get(tram, "Tram").metres, rings: replica.singleton("Bell").rings });

  async function metresInATickAt(speed) {
    await eventually(() => expect([replica.speed, world.speed]).toEqual([speed, speed]));
    const before = read();
    await eventually(() => expect(read().rings).toBeGreaterThan(before.rings + 3));
    const after = read();
    return (after.metres - before.metres) / (after.rings - before.rings);
  }

  expect(await metresInATickAt(1)).toBe(1);
  await client.send("SetSpeed", { stepsPerTick: 0 });
  expect(await metresInATickAt(0)).toBe(0);
  await client.send("SetSpeed", { stepsPerTick: 10 });
  expect(await metresInATickAt(10)).toBe(10);
});
