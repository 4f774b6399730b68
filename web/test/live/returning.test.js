import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { useBrowser, withholdFrames } from "../support/browser.js";
import { LONG } from "../support/long.js";
import { PlazaTab } from "../support/plaza-tab.js";
import { quietPort } from "../support/ports.js";
import { eventually, startDemo, temporaryFolder } from "../support/programs.js";
import { BOTS, demo } from "../support/shared-servers.js";

const openWindow = useBrowser();

async function enter(window, room, name) {
  const tab = await PlazaTab.open(window, room);
  await tab.confirmName(name);
  return tab;
}

async function ownDemo(options) {
  const server = await startDemo(options);
  onTestFinished(server.stop);
  return server;
}

test("two tabs are two players, and a reloaded tab is the same one, with its name and place", async () => {
  const window = await openWindow(demo.address);
  const [ann, bob] = [await enter(window, "reload", "Ann"), await enter(window, "reload", "Bob")];
  const [player, position] = [await ann.player(), await ann.position()];
  expect(await bob.player()).not.toBe(player);

  await ann.page.reload();
  await ann.joined();

  expect([await ann.player(), await ann.name(), await ann.position()]).toEqual([player, "Ann", position]);
  await bob.shows("Ann", "Bob", ...BOTS);
});

test.runIf(LONG)("a tab is the same player in another room, and finds its avatar on coming back", async () => {
  const ann = await enter(await openWindow(demo.address), "here", "Ann");
  const player = await ann.player();
  await ann.ask((client) => client.close());

  await ann.page.goto("/plaza/?room=there");
  expect(await (await ann.joined()).player()).toBe(player);

  await ann.page.goto("/plaza/?room=here");
  await ann.shows("Ann", ...BOTS);
});

test("a duplicate of a tab is another player", async () => {
  const ann = await enter(await openWindow(demo.address), "twins", "Ann");
  await ann.page.reload();
  await ann.joined();

  // This copies sessionStorage, as duplicating a tab does.
  const [page] = await Promise.all([ann.page.waitForEvent("popup"), ann.page.evaluate(() => void open(location.href))]);
  const twin = await new PlazaTab(page).joined();

  await ann.shows("Ann", await twin.name(), ...BOTS);
  expect(await ann.ask((client) => client.connected)).toBe(true);
});

test.runIf(LONG)("a tab whose storage is blocked joins, and is a new player after a reload", async () => {
  const window = await openWindow(demo.address);
  await window.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(globalThis, "sessionStorage", { get });
  });
  const ann = await enter(window, "blocked", "Ann");
  const player = await ann.player();

  await ann.page.reload();

  expect(await (await ann.joined()).player()).not.toBe(player);
});

test("a second login replaces the first, which is told why and comes back only when asked", async () => {
  const ann = await enter(await openWindow(demo.address), "takeover", "Ann");

  const second = await join(demo.room("takeover"), { credential: await ann.ask((client) => client.credential) });
  onTestFinished(() => second.close());

  await ann.page.waitForSelector("#notice");
  expect(await ann.page.textContent("#why")).toContain("joined from somewhere else");
  expect(await ann.ask((client) => new Promise((tell) => client.onClose((why) => tell(why.reason))))).toBe("replaced");
  await second.send("Rename", { text: "Anna" });
  expect(await ann.page.isVisible("#reconnecting")).toBe(false);

  await ann.page.click("#rejoin");
  await ann.shows("Anna", ...BOTS);
  await eventually(() => expect(second.closed).toBe(true));
});

const SIGNALS = LONG ? ["SIGKILL", "SIGTERM"] : ["SIGKILL"];

test.each(SIGNALS)("after %s and a restart, tabs come back by themselves", async (signal) => {
  const data = temporaryFolder();
  const first = await ownDemo({ bots: 2, data, port: await quietPort() });
  const window = await openWindow(first.address);
  const hidden = await enter(window, "restart", "Bob");
  await withholdFrames(hidden.page);
  const ann = await enter(window, "restart", "Ann");
  const identity = () => ann.ask((client) => [client.player, client.avatar]);
  const before = await identity();

  first.child.kill(signal);
  await first.exited;
  await ann.page.waitForSelector("#reconnecting");
  await ann.shows("Ann", "Bob", "Bot 1", "Bot 2");
  await ownDemo({ bots: 1, data, port: first.address.port });

  await eventually(async () => expect(await ann.status()).toMatch(/^2 players · 1 bot/));
  await ann.shows("Ann", "Bob", "Bot 1");
  expect(await identity()).toEqual(before);
  expect(await ann.page.isVisible("#reconnecting")).toBe(false);
  await ann.confirmName("Anna");
  await eventually(async () =>
    expect(await hidden.ask((client, avatar) => client.replica.get(avatar, "Name").text, before[1])).toBe("Anna"),
  );
});
