// Both clients and the demo's pages over TLS: behind nginx under a path prefix, and straight to a server.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { join, listRooms } from "../../src/index.js";
import { useBrowser } from "../support/browser.js";
import { jdkTool } from "../support/jvm.js";
import { LONG } from "../support/long.js";
import { makeCertificate, Nginx } from "../support/nginx.js";
import { PlazaTab } from "../support/plaza-tab.js";
import { quietPort } from "../support/ports.js";
import { CLASS_PATH, eventually, JAR, java, serving } from "../support/programs.js";
import { SurvivalTab } from "../support/survival-tab.js";

const openWindow = LONG ? useBrowser() : undefined;
const folder = mkdtempSync(joinPath(tmpdir(), "sameworld-"));
const usualAuthorities = getCACertificates();
const servers = [];
let nginx;
let demoSite;
let innSite;
let securePort;

beforeAll(async () => {
  const [demoPort, innPort, contentPort] = await Promise.all([quietPort(), quietPort(), quietPort()]);
  demoSite = new URL(`https://127.0.0.1:${demoPort}/games/`);
  // A prefix is often the game's own name.
  innSite = new URL(`https://127.0.0.1:${innPort}/inn/`);
  makeCertificate(folder);
  setDefaultCACertificates([readFileSync(joinPath(folder, "fullchain.pem"))]);
  writeFileSync(joinPath(folder, "proxied.toml"), 'port = 0\ntrusted_proxies = ["127.0.0.1"]');
  writeFileSync(joinPath(folder, "tls.toml"), 'port = 0\n[tls]\ncertificate = "fullchain.pem"\nkey = "privkey.pem"');
  writeFileSync(joinPath(folder, "porch.json"), '{"name": "porch"}');
  const options = { cwd: folder, env: { ...process.env, SAMEWORLD_CONFIG: "proxied.toml" } };
  const start = async (...args) => {
    servers.push(await serving(java(args, options)));
    return servers.at(-1);
  };
  const inn = await start("-cp", CLASS_PATH, "Inn", "--data", "inn");
  const secure = await start(
    "-jar",
    JAR,
    "serve",
    "--schema=porch.json",
    "--config=tls.toml",
    "--data=porch",
    "--admin-port=0",
  );
  const trust = "-importcert -noprompt -file fullchain.pem -keystore trust.jks -storetype jks -storepass secret";
  execFileSync(...jdkTool("keytool", trust.split(" ")), { cwd: folder, stdio: "pipe" });
  securePort = secure.address.port;
  const sites = [{ port: innPort, prefix: innSite.pathname, gamePort: inn.address.port }];
  if (LONG) {
    const content = [`--content-port=${contentPort}`, `--content-url=${demoSite}content/`];
    const demo = await start("-jar", JAR, "demo", "--admin-port=0", "--bots=0", ...content);
    sites.push({ port: demoPort, prefix: demoSite.pathname, gamePort: demo.address.port, contentPort });
  }
  nginx = new Nginx(folder, sites);
  await nginx.start();
});

afterAll(async () => {
  await Promise.all([nginx?.kill(), ...servers.map((server) => server.stop())]);
  setDefaultCACertificates(usualAuthorities);
  rmSync(folder, { recursive: true });
});

async function joinFromNode(url, options) {
  const client = await join(url, options);
  onTestFinished(() => client.close());
  return client;
}

async function joinFromJava(url) {
  const args = ["-Djavax.net.ssl.trustStore=trust.jks", "-jar", JAR, "connect", url, "--json"];
  const client = java(args, { cwd: folder });
  onTestFinished(client.stop);
  await client.printed('"ready"');
  return { ...client, send: (send, args = {}) => client.child.stdin.write(`${JSON.stringify({ send, args })}\n`) };
}

test("both clients join a server that speaks TLS itself", async () => {
  const url = `wss://127.0.0.1:${securePort}/porch/front`;
  const [ann] = await Promise.all([joinFromNode(url), joinFromJava(url)]);

  expect(ann.connected).toBe(true);
  expect(await (await fetch(`https://127.0.0.1:${securePort}/health`)).text()).toBe("ok\n");
});

test("both clients travel under a prefix, and only drop when the proxy is killed or stops", async () => {
  const url = `wss://${innSite.host}/inn/inn/hall`;
  const [ann, bob] = await Promise.all([joinFromNode(url), joinFromJava(url)]);
  const room = "café 2/b?";
  const book = () => ann.replica.singleton("Book");
  await ann.send("Go", { room });
  bob.send("Go", { room });
  await bob.printed(room);
  await eventually(() =>
    expect([ann.room, book().room, ann.replica.entities("Guest").length]).toEqual([room, room, 2]),
  );
  const guests = ann.replica.entities("Guest");

  for (const [round, stop] of ["kill", "quit"].entries()) {
    await nginx[stop]();
    await eventually(() => expect(ann.connected).toBe(false));
    const rung = ann.send("Ring", {}, { timeoutMs: 60_000 });
    bob.send("Ring");
    await nginx.start();

    await rung;
    const each = 2 * (round + 1);
    await eventually(() => expect(book()).toEqual({ room, rings: each, drops: each, leaves: 0 }));
    expect(ann.replica.entities("Guest")).toEqual(guests);
  }
});

test("rooms are matched and listed under a prefix", async () => {
  const game = new URL("inn", innSite);
  const match = { mode: "proxied" };
  const ann = await joinFromNode(game, { match });

  await eventually(async () => expect((await listRooms(game, { match })).rooms).toMatchObject([{ name: ann.room }]));
});

test.runIf(LONG)("every page of the demo plays under a prefix, and asks for nothing outside it", async () => {
  const window = await openWindow(demoSite, { ignoreHTTPSErrors: true, viewport: { width: 400, height: 300 } });
  const page = await window.newPage();
  const strays = [];
  const sockets = [];
  page.on("response", (answer) => {
    if (answer.status() >= 400 || !answer.url().startsWith(demoSite.href)) strays.push(answer.url());
  });
  page.on("websocket", (socket) => socket.once("framereceived", () => sockets.push(new URL(socket.url()).pathname)));

  await page.goto("plaza?room=porch");
  const plaza = await new PlazaTab(page).joined();
  await plaza.confirmName("Ann");
  await plaza.shows("Ann");
  await page.goto("./");
  const links = await page.$$eval("a", (all) => all.map((link) => link.href));
  expect(links).toHaveLength(5);
  expect(await page.$$eval("a img", (all) => all.filter((picture) => picture.naturalWidth > 0).length)).toBe(5);

  for (const link of links) {
    await page.goto(link.slice(0, -1));
    if (link.endsWith("/survival/")) {
      await page.getByRole("button", { name: "Enter the valley" }).click();
      await new SurvivalTab(page).shows("Wanderer");
    }
    await eventually(() => expect(sockets.at(-1)).toBe(`${new URL(link).pathname}lobby`));
    const onward = await page.$$eval("a", (all) => all.map((each) => each.href));
    expect(onward).toEqual([demoSite.href]);
  }
  expect(sockets[0]).toBe("/games/plaza/porch");
  expect(strays).toEqual([]);
});
