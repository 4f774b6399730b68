// The cache in a real browser, on a page that is not a secure context, as on a LAN.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { CHECKOUT, eventually, sameworld, serving } from "../support/programs.js";
import { hashOf, inFolder, noise, sendUpTo, staticHost } from "../support/static-host.js";

const BIG = noise("big", 700_000);
const TILE = noise("tile", 70_000);
const TERRAIN = { "read me #1? 100%.txt": "grass, rock", "tiles/0_0.bin": BIG, "tiles/地図.bin": TILE };

let browser;
let folder;
let repository;
let sha256;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "sameworld-"));
  repository = join(folder, "repository");
  for (const [path, text] of Object.entries(TERRAIN)) {
    mkdirSync(dirname(join(folder, "source", path)), { recursive: true });
    writeFileSync(join(folder, "source", path), text);
  }
  const pack = ["content", "pack", join(folder, "source"), "--name", "terrain", "--version", "1", "--out", repository];
  expect(await sameworld(pack).exited).toBe(0);
  sha256 = hashOf(readFileSync(join(repository, "packages/terrain/1/manifest.json")));
  const args = ["--host-resolver-rules=MAP game.test 127.0.0.1", "--no-proxy-server"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Returns a function that opens a tab. The tabs share their storage. */
async function profile() {
  const site = await staticHost((path) => (path === "page.html" ? "" : inFolder(join(CHECKOUT, "web/src"))(path)));
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  return async () => {
    const page = await context.newPage();
    await page.goto(`${site.url.replace("127.0.0.1", "game.test")}page.html`);
    expect(await page.evaluate(() => [crypto.subtle, globalThis.caches])).toEqual([undefined, undefined]);
    return page;
  };
}

/** Resolves to every file's text, or to the reason why not. */
function fetchIn(page, url) {
  const pin = { name: "terrain", version: "1", sha256, url: String(url).replace("127.0.0.1", "{host}") };
  return page.evaluate(async (pin) => {
    const { fetchContent } = await new Function("return import('/content.js')")();
    try {
      const content = await fetchContent(pin, { onProgress: (progress) => Object.assign(globalThis, { progress }) });
      const read = async (path) => [path, await content.text(path)];
      return Object.fromEntries(await Promise.all([...content.files.keys()].map(read)));
    } catch (error) {
      return error.reason ?? String(error);
    }
  }, pin);
}

/** Deletes a stored file's first piece, or overwrites it with so many zeros. */
function spoil(page, text, zeros) {
  return page.evaluate(
    ([hash, zeros]) =>
      new Promise((resolve) => {
        indexedDB.open("sameworld-content").onsuccess = ({ target }) => {
          const transaction = target.result.transaction("pieces", "readwrite");
          const pieces = transaction.objectStore("pieces");
          if (zeros) pieces.put(new Uint8Array(zeros), [hash, 0]);
          else pieces.delete([hash, 0]);
          transaction.oncomplete = resolve;
        };
      }).then(() => {}),
    [hashOf(text), zeros],
  );
}

async function contentServer() {
  const server = await serving(sameworld(["content", "serve", repository, "--port", "0"]));
  onTestFinished(() => server.stop());
  return server.address;
}

test.each([
  ["the content server", contentServer],
  ["a plain static server", async () => (await staticHost(inFolder(repository))).url],
])("the tile proof holds against %s", async (_, start) => {
  const url = await start();
  const page = await (await profile())();
  let asked = [];
  page.on("request", (request) => request.resourceType() === "fetch" && asked.push(request.url()));
  const address = (path) => new URL(path, url).href.replace("127.0.0.1", "game.test");

  // 1 to 4: resolve the host's name, download the manifest and the files, and check their sums.
  expect(await fetchIn(page, url)).toEqual(TERRAIN);
  expect(asked[0]).toBe(address("packages/terrain/1/manifest.json"));
  expect(asked).toHaveLength(4);

  // 5: delete one cached file.
  await spoil(page, TILE);
  await page.reload();

  // 6: it is downloaded and checked again, so a copy with one wrong byte will not do.
  const stored = join(repository, "files", hashOf(TILE));
  writeFileSync(stored, `!${TILE.slice(1)}`);
  const refused = await fetchIn(page, url);
  writeFileSync(stored, TILE);
  expect(refused).toBe("damaged");
  asked = [];
  expect(await fetchIn(page, url)).toEqual(TERRAIN);
  expect(asked).toEqual([address(`files/${hashOf(TILE)}`)]);
});

test("another tab goes on from a closed one, mends damage, and then needs no server", async () => {
  const host = await staticHost(inFolder(repository));
  const openTab = await profile();
  const first = await openTab();
  host.answer = sendUpTo(300_000);
  const abandoned = fetchIn(first, host.url).catch(() => "closed");
  await eventually(async () => expect(await first.evaluate(() => globalThis.progress?.bytes)).toBe(370_011));
  await first.close();
  expect(await abandoned).toBe("closed");

  const second = await openTab();
  await spoil(second, TILE, TILE.length);
  host.answer = sendUpTo(BIG.length);
  host.requests = [];
  expect(await fetchIn(second, host.url)).toEqual(TERRAIN);
  expect(new Set(host.requests)).toEqual(
    new Set([
      { hash: hashOf(BIG), from: 256 << 10 },
      { hash: hashOf(TILE), from: 0 },
    ]),
  );

  host.stop();
  expect(await fetchIn(await openTab(), host.url)).toEqual(TERRAIN);
});

test("two tabs fetch at once, and a third has no storage", async () => {
  const host = await staticHost(inFolder(repository));
  const openTab = await profile();
  const tabs = [await openTab(), await openTab(), await openTab()];
  await tabs[2].evaluate(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  expect(await Promise.all(tabs.map((tab) => fetchIn(tab, host.url)))).toEqual([TERRAIN, TERRAIN, TERRAIN]);
});
