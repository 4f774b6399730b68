import { expect, onTestFinished, test } from "vitest";
import { twins } from "../../../examples/src/main/resources/dev/sameworld/examples/voxel/page/twins.js";
import { join } from "../../src/index.js";
import { useBrowser } from "../support/browser.js";
import { quietPort } from "../support/ports.js";
import { eventually, startDemo, temporaryFolder } from "../support/programs.js";

const AIR = 0;
const BRICK = 9;
const openWindow = useBrowser();

async function start(options) {
  const demo = await startDemo({ bots: 0, ...options });
  onTestFinished(() => demo.stop());
  return demo;
}

async function enter(demo) {
  const client = await join(`ws://${demo.address.host}/voxel/lobby`, { keepChunks: 27 });
  onTestFinished(() => client.close());
  for (const [name, twin] of Object.entries(twins)) client.predict(name, twin);
  await eventually(() => expect(client.world.chunks("land")).toHaveLength(27));
  return client;
}

const cellAt = (world, { x, y, z }) => world.cell("land", Math.floor(x), Math.floor(y), Math.floor(z));

test("a page and two scripts dig, build, throw and chat, and the land outlasts its server", async () => {
  const data = temporaryFolder();
  const demo = await start({ data, port: await quietPort() });
  const page = await (await openWindow(demo.address, { viewport: { width: 400, height: 300 } })).newPage();
  await page.goto("/");
  await page.getByRole("link", { name: "Voxel" }).click();
  const ann = await enter(demo);
  await eventually(async () => expect(await page.textContent("#status")).toContain("1 nearby"));
  await eventually(() => expect(ann.world.entities("Person")).toHaveLength(2));
  const visitor = ann.world.entities("Person").find((person) => person !== ann.avatar);
  const startedAt = ann.replica.get(visitor, "Position");

  // Out of the page's aim, in case both started on one spot.
  ann.write((tx) => tx.update(ann.avatar, "Position", (at) => ({ ...at, y: at.y + 4 })));
  await ann.send("Say", { text: "<b>hello</b>" });
  await eventually(async () => expect(await page.textContent("#log")).toContain(": <b>hello</b>"));

  // The page looks down and digs, with no pointer lock, and its own physics drop it into the hole.
  await page.keyboard.down("ArrowDown");
  await eventually(() => expect(ann.replica.get(visitor, "Look").pitch).toBeLessThan(-1.5));
  await page.keyboard.down("KeyQ");
  await eventually(() => expect(ann.replica.get(visitor, "Position").y).toBeLessThan(startedAt.y));
  await page.close();

  const feet = ann.world.get(ann.avatar, "Position");
  const brick = { x: Math.floor(feet.x), y: feet.y + 7, z: Math.floor(feet.z) };
  const built = ann.send("Build", { ...brick, block: "BRICK" });
  ann.update();
  expect([ann.world, ann.replica].map((world) => cellAt(world, brick))).toEqual([BRICK, AIR]);
  await built;

  const blast = new Promise((resolve) => ann.onEvent("Blast", ({ at }) => resolve(at)));
  ann.write((tx) => {
    const ball = tx.spawn({ Position: { ...feet, x: feet.x + 3, y: feet.y + 1 }, Fireball: { dy: -1 } });
    tx.setOwner(ball, "server");
  });
  const at = await blast;
  const crater = { ...at, y: at.y - 2 };
  // A command succeeds only once all before it is on disk.
  await ann.send("Rename", { name: "Ann" });

  demo.child.kill("SIGKILL");
  await demo.exited;
  const bob = await enter(await start({ data, port: demo.address.port }));

  await eventually(() => {
    for (const { connected, replica } of [ann, bob]) {
      const edited = [brick, crater, { ...startedAt, y: startedAt.y - 1 }].map((cell) => cellAt(replica, cell));
      expect([connected, ...edited]).toEqual([true, BRICK, AIR, AIR]);
    }
  });
});
