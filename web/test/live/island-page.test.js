import { expect, test } from "vitest";
import { resumeFrames, useBrowser } from "../support/browser.js";
import { eventually } from "../support/programs.js";
import { demo } from "../support/shared-servers.js";

const openWindow = useBrowser();

/** `ask` calls a function in the page, with what main.js exports. */
async function openTab(window) {
  const page = await window.newPage();
  await page.addInitScript(() => {
    globalThis.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      notes++;
      start.call(this, when);
    };
  });
  await page.goto("/island");
  await page.getByText("the host").waitFor();
  await page.getByText("How to play").click();
  // As text, since Vitest rewrites an import that it can see.
  const main = await page.evaluateHandle('import("/island/main.js")');
  const ask = (question, argument) => main.evaluate(question, argument);
  await eventually(async () => expect(await ask(({ client }) => client.replica.entities("Vehicle"))).toHaveLength(7));
  const get = (entity, name) => ask(({ client }, [entity, name]) => client.replica.get(entity, name), [entity, name]);
  return { page, ask, get, avatar: await ask(({ client }) => client.avatar) };
}

test("two tabs of the demo click, paint and drive, and the second takes over as host", async () => {
  const window = await openWindow(demo.address);
  const ann = await openTab(window);
  const bob = await openTab(window);

  await bob.page.keyboard.press("2");
  const { building, pixel } = await eventually(() =>
    bob.ask(({ client, scene }) => {
      const building = client.world.entities("Building").findLast((each) => {
        const pixel = scene.pixelOf(each);
        return pixel && scene.entityAt(pixel) === each && document.elementFromPoint(pixel.x, pixel.y)?.id === "land";
      });
      const { x, y } = scene.pixelOf(building);
      // Or an islander could walk in front of it before the click.
      drawing.withheld = [];
      return { building, pixel: { x, y } };
    }),
  );
  const { colour } = await bob.get(building, "Look");
  await bob.page.mouse.click(pixel.x, pixel.y);
  await resumeFrames(bob.page);
  await eventually(async () => expect(await ann.get(building, "Counter")).toEqual({ left: 8 }));
  expect((await ann.get(building, "Look")).colour).toBe((colour + 1) % 6);
  await eventually(async () => expect(await ann.page.evaluate(() => notes)).toBeGreaterThan(0));

  await bob.page.getByTitle("Violet sky").click();
  await ann.page.locator('[title="Violet sky"][aria-pressed="true"]').waitFor();

  await bob.page.keyboard.press("g");
  await bob.page.getByLabel("Bonnet").fill("#123456");
  await bob.page.locator("#easel").click();
  await bob.page.keyboard.press("Escape");
  await ann.page.keyboard.press("g");
  await eventually(async () => expect(await ann.page.getByLabel("Bonnet").inputValue()).toBe("#123456"));
  const middleOfEasel = () => [...document.getElementById("easel").getContext("2d").getImageData(64, 64, 1, 1).data];
  await eventually(async () => expect(await ann.page.evaluate(middleOfEasel)).toEqual([0x33, 0x30, 0x4a, 255]));

  await bob.ask(({ client }) => {
    const Position = client.world.get(client.world.entities("Vehicle")[0], "Course");
    client.write((tx) => tx.teleport(client.avatar, { Position }));
  });
  await bob.page.getByText("Drive the roadster").waitFor();
  await bob.page.keyboard.press("e");
  await bob.page.getByText("Jump out").waitFor();
  await bob.page.keyboard.down("ArrowRight");
  await eventually(async () => expect((await ann.get(bob.avatar, "Position")).x).toBeGreaterThan(20));
  expect(await ann.get(bob.avatar, "Riding")).toBeDefined();

  await ann.page.close();
  await bob.page.getByText("You are the host").waitFor();
});
