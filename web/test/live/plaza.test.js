import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { resumeFrames, useBrowser, withholdFrames } from "../support/browser.js";
import { PlazaTab } from "../support/plaza-tab.js";
import { eventually, JAR, java } from "../support/programs.js";
import { BOTS, demo } from "../support/shared-servers.js";

const TICKS_A_SECOND = 20;
const openWindow = useBrowser();

async function enter(window, room, name) {
  const tab = await PlazaTab.open(window, room);
  await tab.confirmName(name);
  await eventually(async () => expect(await tab.label(name)).toBeDefined());
  return tab;
}

/** Another player, where the test has no need of their page. */
async function enterFromNode(room, name) {
  const client = await join(demo.room(room));
  onTestFinished(() => client.close());
  await client.send("Rename", { text: name });
}

test("two tabs and a Java client see each other, their names and the bots, and the keyboard walks", async () => {
  const window = await openWindow(demo.address);
  const ann = await PlazaTab.open(window, "meeting");
  const bob = await PlazaTab.open(window, "meeting");
  const duke = java(["-cp", JAR, "dev.sameworld.examples.plaza.Stroller", demo.room("meeting")]);
  onTestFinished(duke.stop);
  for (const name of [...BOTS, await ann.name(), await bob.name()]) {
    await duke.printed(`I see ${name}`);
  }

  await ann.confirmName("Ann");
  await bob.confirmName("Bob");

  await duke.printed("is now Ann");
  await duke.printed("is now Bob");
  for (const tab of [ann, bob]) {
    await tab.shows("Ann", "Bob", "Duke", ...BOTS);
    expect(await tab.status()).toMatch(/^3 players · 2 bots · \d+ ms round trip$/);
    const { x } = await tab.label("Duke");
    await eventually(async () => expect(Math.abs((await tab.label("Duke")).x - x)).toBeGreaterThan(20));
  }
  const start = await bob.label("Ann");

  await ann.page.keyboard.down("ArrowRight");

  await eventually(async () => expect((await bob.label("Ann")).x).toBeGreaterThan(start.x + 50));
});

/**
 * Runs in the page, until it has a hundred frames that were not `late`, among which twenty had an update of the first bot.
 * An update that misses its time leaves the bot standing, and ticks that are sent as one hurry it. Both rightly jump.
 */
async function driveFrames(client) {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 8));
  while (drawing.withheld.length === 0) await pause();
  const [draw] = drawing.withheld;
  const { replica, world } = client;
  const [bot] = replica.entities("Bot");
  let [movedAt, mergedMs] = [0, 0];
  client.onChanged("Position", (entity) => {
    if (entity !== bot) return;
    if (replica.tick > movedAt + 1) mergedMs = performance.now();
    movedAt = replica.tick;
  });
  const frames = [];
  for (let onTime = 0, updatesOnTime = 0; onTime < 100 || updatesOnTime < 20; await pause()) {
    const before = movedAt;
    drawing.run(draw, performance.now());
    const [shown, latest] = [world, replica].map((each) => each.get(bot, "Position"));
    const frame = drawing.frames.at(-1);
    // Nothing is drawn as much as a second after it came.
    const late = (shown.x === latest.x && shown.y === latest.y) || frame.startMs < mergedMs + 1000;
    frames.push({ ...frame, late, updated: movedAt !== before });
    if (!late) onTime++;
    if (!late && movedAt !== before) updatesOnTime++;
  }
  return { frames, updates: frames.filter(({ updated }) => updated).length };
}

test("bots are drawn at more places than the server sends, and never jump", async () => {
  // In a window this small the page draws 28 pixels to the metre, and a bot walks 1.5 metres a second.
  const tab = await PlazaTab.open(await openWindow(demo.address), "smooth");
  const pixelsPerMs = (28 * 1.5) / 1000;

  // Frames are driven from here, so that how many there are does not depend on how fast the machine paints.
  await withholdFrames(tab.page);
  const { frames, updates } = await tab.ask(driveFrames);

  const path = frames.map((frame) => ({ ...frame, ...frame.shapes.find(({ text }) => text === BOTS[0]) }));
  expect(new Set(path.map(({ x, y }) => `${x} ${y}`)).size).toBeGreaterThan(updates);
  const steps = path.slice(1).flatMap((to, index) => {
    const from = path[index];
    return from.late ? [] : { pixels: Math.hypot(to.x - from.x, to.y - from.y), ms: to.endMs - from.startMs };
  });
  // Playback may run a tenth fast and positions are rounded. An update drawn at once would be 2.1 pixels.
  expect(steps.filter(({ pixels, ms }) => pixels > 1.5 * pixelsPerMs * ms + 0.2)).toEqual([]);
});

test("a finger walks on a phone", async () => {
  const window = await openWindow(demo.address, { viewport: { width: 390, height: 760 }, hasTouch: true });
  const ann = await enter(window, "touch", "Ann");
  const start = await ann.position();
  const { y } = await ann.label("Ann");

  const screen = await window.newCDPSession(ann.page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 5, y }] });

  await eventually(async () => expect((await ann.position()).x).toBeLessThan(start.x - 1));
});

test("markup in a name or a room stays text", async () => {
  const window = await openWindow(demo.address);
  const markup = "<img src=x onerror=a()>";
  await enterFromNode(markup, markup);

  const bob = await enter(window, markup, "Zoë 名前 🦊");

  await bob.shows(markup, "Zoë 名前 🦊", ...BOTS);
  expect(await bob.page.textContent("#room")).toBe(markup);
  expect(await bob.page.locator("img").count()).toBe(0);
});

test("a refused name is explained, until one is accepted", async () => {
  const ann = await enter(await openWindow(demo.address), "refusal", "Ann");

  await ann.rename("a".repeat(1001));
  await eventually(async () => expect(await ann.page.textContent("#refusal")).toMatch(/1,?000/));
  await ann.shows("Ann", ...BOTS);

  await ann.rename("Anna");
  await eventually(async () => expect(await ann.page.textContent("#refusal")).toBe(""));
});

test("a tab whose frames stop stays connected, with no backlog", async () => {
  const window = await openWindow(demo.address);
  const ann = await enter(window, "hidden", "Ann");
  const lastTick = () => ann.ask((client) => client.replica.tick);
  await withholdFrames(ann.page);
  const pastIdleTimeout = (await lastTick()) + 17 * TICKS_A_SECOND;

  await enterFromNode("hidden", "Bob");
  await expect.poll(lastTick, { timeout: 120_000, interval: 1000 }).toBeGreaterThan(pastIdleTimeout);

  expect(await ann.label("Bob")).toBeUndefined();
  expect(await ann.ask((client) => [client.connected, client.replica.entities("Away")])).toEqual([true, []]);
  await resumeFrames(ann.page);
  await ann.shows("Ann", "Bob", ...BOTS);
});
