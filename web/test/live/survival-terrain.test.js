import { expect, onTestFinished, test } from "vitest";
import { fetchContent, join } from "../../src/index.js";
import { useBrowser } from "../support/browser.js";
import { eventually, startDemo } from "../support/programs.js";
import { demo } from "../support/shared-servers.js";
import { SurvivalTab } from "../support/survival-tab.js";

const openWindow = useBrowser();

test("the page shows that its terrain is loading, then missing, and plays once it has it", async () => {
  const page = await (await openWindow(demo.address)).newPage();
  let answer = (route) => route.abort();
  await page.route("**/files/*", (route) => answer(route));
  await page.goto("/survival/?room=terrain");
  await page.getByRole("button", { name: "Enter the valley" }).click();
  const tab = new SurvivalTab(page);

  await tab.reads("#loading[open]", /Loading the valley.*Cannot reach http.*trying again/s);
  answer = (route) => route.fulfill({ status: 404, headers: { "Access-Control-Allow-Origin": "*" } });
  await tab.reads("#loading[open]", /terrain is missing.*has no file "tiles/s);

  answer = (route) => route.continue();
  await page.getByRole("button", { name: "Try again" }).click();
  await tab.shows("Wanderer");
  expect(await page.isVisible("#loading")).toBe(false);

  answer = (route) => route.abort();
  await page.reload();
  await tab.shows("Wanderer");
});

test("a demo on every interface sends each player to the host that they came by", async () => {
  const everywhere = await startDemo({ bots: 0, host: "0.0.0.0" });
  onTestFinished(everywhere.stop);
  expect(
    (await fetch(`http://127.0.0.1:${everywhere.address.port}/health`)).status,
    "as soon as it has printed its address",
  ).toBe(200);
  const client = await join(`ws://localhost:${everywhere.address.port}/survival/lobby`);
  onTestFinished(() => client.close());
  const pin = await eventually(() => client.replica.singleton("ContentPin"));

  expect(pin.url).toMatch(/^http:\/\/\{host\}:\d+\/$/);
  const content = await fetchContent(pin, { host: "localhost" });
  expect(await content.text("tiles/0_0.txt")).toContain("pond 0 0 3.5");
});
