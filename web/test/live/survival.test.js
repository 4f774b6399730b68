import { expect, onTestFinished, test } from "vitest";
import { useBrowser } from "../support/browser.js";
import { startDelayingRelay } from "../support/delay.js";
import { LONG } from "../support/long.js";
import { quietPort } from "../support/ports.js";
import { eventually, startDemo, temporaryFolder } from "../support/programs.js";
import { demo } from "../support/shared-servers.js";
import { SurvivalTab } from "../support/survival-tab.js";

const openWindow = useBrowser();

/** Runs in the page. Valleys are random, so the test has to look for a spot. */
function roomForAFire(client, { whyNotBuild }) {
  const at = client.world.get(client.avatar, "Position");
  const offsets = Array.from({ length: 25 }, (_, i) => (i - 12) / 4);
  return offsets
    .flatMap((dx) => offsets.map((dy) => ({ x: Math.round(at.x) + dx, y: Math.round(at.y) + dy })))
    .find((spot) => !whyNotBuild(client.world, client.avatar, spot, 0.5));
}

test("the demo's first page leads to survival, and back", async () => {
  const page = await (await openWindow(demo.address)).newPage();
  await page.goto("/");

  await page.getByRole("link", { name: "Survival" }).click();
  await page.getByRole("button", { name: "Enter the valley" }).click();
  await (await new SurvivalTab(page).joined()).shows("Wanderer");
  await page.getByText("Controls").click();
  await page.getByRole("link", { name: "All examples" }).click();

  await eventually(async () => expect(await page.title()).toBe("Sameworld examples"));
});

test("two tabs choose characters, gather, craft, eat and build in one valley", async () => {
  const window = await openWindow(demo.address, { viewport: { width: 780, height: 920 } });
  const ann = await SurvivalTab.open(window, "camp", "Forager", "<b>Ann</b>");
  await ann.holds({ berries: 6, fibre: 2 });

  expect(await ann.refusalOf("3")).toBe("You need 1 more fibre");
  const { flax, at } = await ann.ask(({ replica, avatar }) => {
    const { x, y } = replica.get(avatar, "Position");
    const [nearest] = replica
      .entities("Resource")
      .filter((node) => replica.get(node, "Resource").kind === "flax")
      .map((flax) => ({ flax, at: replica.get(flax, "Position") }))
      .sort((a, b) => Math.hypot(a.at.x - x, a.at.y - y) - Math.hypot(b.at.x - x, b.at.y - y));
    return nearest;
  });
  await ann.approach(at);
  await ann.clickAt({ x: at.x, y: at.y - 0.4 });
  await ann.holds({ berries: 6, fibre: 3 });
  await ann.page.getByText("Craft and build").click();
  await ann.page.click('[data-recipe="rope"]');
  await ann.holds({ berries: 6, rope: 1 });
  await ann.page.keyboard.press("f");
  await ann.holds({ berries: 5, rope: 1 });
  await ann.reads("#temperature-value", /^3\d\.\d°$/);

  const bob = await SurvivalTab.open(window, "camp", "Firekeeper", "Bob");
  await bob.shows("<b>Ann</b>");
  await ann.shows("Bob");
  expect(await bob.ask((client, node) => client.replica.get(node, "Resource").left, flax)).toBe(2);

  await bob.page.keyboard.press("5");
  const bobAt = await bob.confirmedPosition();
  await bob.pointAt({ x: bobAt.x + 6, y: bobAt.y });
  await bob.shows("The target is out of reach");
  const obstacles = await bob.page.evaluateHandle('import("/survival/obstacles.js")');
  let spot = await bob.ask(roomForAFire, obstacles);
  for (let leg = 0; !spot; leg++) {
    await bob.walk("wd"[leg % 2]);
    spot = await bob.ask(roomForAFire, obstacles);
  }
  await bob.pointAt(spot);
  await bob.shows("Click or E to place");
  await bob.clickAt(spot);
  await bob.holds({});
  await eventually(async () =>
    expect(
      await ann.ask(({ replica }) =>
        replica.entities("Structure", "Burning").map((fire) => replica.get(fire, "Position")),
      ),
    ).toEqual([spot]),
  );

  await ann.page.reload();
  await (await ann.joined()).holds({ berries: 5, rope: 1 });
});

test.runIf(LONG)("on a slow link a key moves the avatar before the server confirms it", async () => {
  const relay = await startDelayingRelay(Number(demo.address.port), { delayMs: 160, jitterMs: 40, seed: 1 });
  const tab = await SurvivalTab.open(
    await openWindow(new URL(`http://127.0.0.1:${relay.port}`)),
    "far",
    "Hunter",
    "Cy",
  );
  const start = await tab.confirmedPosition();
  await tab.ask((client) => {
    client.onChanged("Position", (entity) => {
      if (entity === client.avatar) globalThis.confirmedAtFirstMove ??= client.replica.get(entity, "Position");
    });
  });

  await tab.page.keyboard.down("d");
  await eventually(async () => expect(await tab.confirmedPosition()).not.toEqual(start));

  expect(await tab.page.evaluate("confirmedAtFirstMove")).toEqual(start);
});

test.runIf(LONG)("the page says that it is reconnecting while the server restarts, and plays on", async () => {
  const data = temporaryFolder();
  let server = await startDemo({ bots: 0, data, port: await quietPort() });
  onTestFinished(() => server.stop());
  const tab = await SurvivalTab.open(await openWindow(server.address), "restart", "Forager", "Di");

  await server.stop();
  await tab.reads("#reconnecting", /Reconnecting/);
  server = await startDemo({ bots: 0, data, port: server.address.port });
  await tab.reads("#reconnecting", /^$/);

  await tab.page.keyboard.press("f");
  await tab.holds({ berries: 5, fibre: 2 });
});
