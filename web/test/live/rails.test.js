import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { drawn, useBrowser } from "../support/browser.js";
import { eventually } from "../support/programs.js";
import { demo } from "../support/shared-servers.js";

const openWindow = useBrowser();

test("the demo's page shows the railway running, pans, zooms and sets everyone's speed", async () => {
  const page = await (await openWindow(demo.address, { viewport: { width: 800, height: 500 } })).newPage();
  await page.goto("/");
  await page.getByRole("link", { name: "Rails" }).click();
  await eventually(async () => expect(await page.textContent("#status")).toMatch(/^9 trains · \d+ waiting/));
  const url = `ws://${demo.address.host}/rails/lobby`;
  expect(await page.textContent("#command")).toBe(`./sameworld rails --join ${url}`);

  const ann = await join(url);
  onTestFinished(() => ann.close());
  expect(ann.world.speed).toBe(1);
  await page.getByRole("button", { name: "10×" }).click();
  await eventually(() => expect(ann.replica.speed).toBe(10));
  await eventually(async () => expect(await page.textContent("#status")).toMatch(/ [1-9]\d* delivered/));
  await ann.send("SetSpeed", { times: 0 });
  await page.getByRole("button", { name: "Pause", pressed: true }).waitFor();

  const labelAt = async (name) => (await drawn(page)).find(({ text }) => text === name).x;
  const before = await labelAt("Willow End");
  await page.mouse.move(300, 250);
  await page.mouse.down();
  await page.mouse.move(340, 250);
  await page.mouse.up();
  await eventually(async () => expect(await labelAt("Willow End")).toBeCloseTo(before + 40));
  await page.mouse.wheel(0, -400);
  await eventually(async () => expect(await labelAt("Willow End")).toBeLessThan(before));

  const station = ann.world.entities("Station").at(0);
  await ann.edit((tx) => tx.set(station, "Station", { name: "<b>Renamed</b>" }));
  await eventually(() => labelAt("<b>Renamed</b>"));
});
