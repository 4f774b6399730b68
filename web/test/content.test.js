import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseManifest } from "../src/content-manifest.js";
import { fetchContent, MissingContent } from "../src/index.js";
import { sha256 } from "../src/sha256.js";
import { hashOf, inFolder, noise, sendUpTo, staticHost } from "./support/static-host.js";

const BIG = noise("big", 700_000);
const TERRAIN = { "legend.txt": "grass, rock", "tiles/0_0.bin": BIG, "tiles/0_1.bin": noise("small", 70_000) };

async function published(files, edit = () => {}) {
  const entries = Object.entries(files).map(([path, text]) => ({ path, size: text.length, sha256: hashOf(text) }));
  const manifest = { format: 1, name: "terrain", version: "1+a", files: entries };
  const stored = new Map(Object.values(files).map((text) => [`files/${hashOf(text)}`, text]));
  edit(manifest);
  stored.set("packages/terrain/1+a/manifest.json", JSON.stringify(manifest));
  const host = await staticHost((path) => stored.get(path));
  return { host, pin: { name: "terrain", version: "1+a", sha256: hashOf(JSON.stringify(manifest)), url: host.url } };
}

async function failure(pin, options) {
  const error = await fetchContent(pin, options).catch((error) => error);
  expect(error).toBeInstanceOf(MissingContent);
  return `${error.reason}: ${error.message}`;
}

/** Cuts each response once the client has all that was sent, as a cut discards what it has yet to read. */
function cutting(host, answer) {
  let open;
  host.answer = (response, bytes, from) => {
    open = response;
    answer(response, bytes, from);
  };
  return ({ bytes, problem }) => bytes % 300_000 === 0 && bytes > 0 && !problem && open.destroy();
}

test("a manifest may be UTF-8 or UTF-16, with or without a mark, and Latin-1 is named", () => {
  const wanted = { name: "terrain", version: "1" };
  const text = JSON.stringify({ format: 1, ...wanted, files: [{ path: "Zoë", size: 0, sha256: hashOf("") }] });
  for (const marked of [text, `\ufeff${text}`]) {
    for (const bytes of [
      Buffer.from(marked),
      Buffer.from(marked, "utf16le"),
      Buffer.from(marked, "utf16le").swap16(),
    ]) {
      expect([...parseManifest(bytes, wanted).keys()]).toEqual(["Zoë"]);
    }
  }
  expect(() => parseManifest(Buffer.from(text, "latin1"), wanted)).toThrow("the text is not UTF-8");
});

test("a repository of format 1 is read for good", async () => {
  const host = await staticHost(inFolder(fileURLToPath(new URL("../../golden/content-1", import.meta.url))));
  const content = await fetchContent({ name: "terrain", version: "1.0", url: host.url });
  expect(content.pin.sha256).toBe("9b9685a72312500bd26b4a1b49aa1b3cbc39867ac605414365b916d8d3856d5c");
  expect(await content.text("read me #1?.txt")).toBe("Hello\n");
  expect(await content.text('tiles/é "0".txt')).toBe("~~..^^\n");
  await expect(content.read("constructor")).rejects.toThrow('has no file "constructor"');
});

test("the hash is right without crypto.subtle, and needs no timer, which a hidden tab would delay", async () => {
  vi.stubGlobal("crypto", {});
  vi.stubGlobal("setTimeout", undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  const bytes = Buffer.from(noise("hash", 5_000_000), "base64url");
  for (const length of [...Array(200).keys(), 2 << 20, bytes.length - 1]) {
    expect(await sha256(bytes.subarray(1, 1 + length))).toBe(hashOf(bytes.subarray(1, 1 + length)));
  }
});

test("files come side by side, once each, with progress", async () => {
  const { host, pin } = await published({ ...TERRAIN, twin: BIG, empty: "" });
  const waiting = [];
  host.answer = (response, bytes) => waiting.push(() => response.end(bytes)) === 3 && waiting.map((send) => send());
  const progress = [];
  const content = await fetchContent(pin, { onProgress: (now) => progress.push(now) });

  expect(await content.text("twin")).toBe(BIG);
  expect(await content.text("empty")).toBe("");
  expect(host.requests).toHaveLength(3);
  const amounts = progress.map((now) => now.bytes);
  expect(amounts).toEqual(amounts.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toEqual({ bytes: 770_011, totalBytes: 770_011 });
});

test("a cut download goes on from where it was", async () => {
  const { host, pin } = await published({ big: BIG });
  const content = await fetchContent(pin, { onProgress: cutting(host, sendUpTo(300_000)) });
  expect(await content.text("big")).toBe(BIG);
  expect(host.requests.map((request) => request.from)).toEqual([0, 300_000, 600_000]);
});

test("a server that ignores ranges is read from the start, and not for ever", async () => {
  const { host, pin } = await published({ big: BIG });
  host.answer = (response, bytes, from) => response.end(from === 0 ? bytes.subarray(0, 300_000) : bytes);
  expect(await (await fetchContent(pin)).text("big")).toBe(BIG);
  expect(host.requests.map((request) => request.from)).toEqual([0, 300_000]);

  host.answer = (response, bytes) => response.end(bytes.subarray(0, 300_000));
  expect(await failure(pin, { retryForMs: 1 })).toMatch(/^unreachable: .* only a part of "big"/);
});

test("trouble is shown and outlasted", async () => {
  const { host, pin } = await published(TERRAIN);
  const healthy = host.answer;
  host.answer = (response) => response.writeHead(503).end();
  const problems = [];
  const onProgress = ({ problem }) => {
    problems.push(problem);
    if (problem) host.answer = healthy;
  };
  await fetchContent(pin, { onProgress });
  expect(problems).toContain(`${host.url} answers with HTTP status 503; trying again`);
  expect(problems.at(-1)).toBeUndefined();
});

test("a wrong or endless file is never handed over", async () => {
  const { host, pin } = await published({ big: BIG });
  host.answer = (response, bytes) => response.end(bytes.fill("!", 5, 6));
  expect(await failure(pin)).toMatch(/^damaged: "big" .* does not match/);
  host.answer = (response, bytes) => response.on("drain", () => response.write(bytes)).write(bytes);
  expect(await failure(pin)).toMatch(/^damaged/);
  expect(host.requests).toHaveLength(6);
});

test("failures name their cause", async () => {
  const { host, pin } = await published(TERRAIN);
  expect(await failure({ ...pin, version: "9" })).toMatch(/^not-found: .* has no package terrain 9/);
  expect(await failure({ ...pin, sha256: "0".repeat(64) })).toMatch(/^damaged: .* not the one that is pinned/);
  expect(await failure(pin, { maxBytes: 770_010 })).toMatch(/^too-large: .* has 770011 bytes/);
  expect(host.requests).toEqual([]);
  await expect(fetchContent({ ...pin, version: ".." })).rejects.toThrow(TypeError);
  await expect(fetchContent({ ...pin, url: "file:///tmp" })).rejects.toThrow("a repository's URL");
  await expect(fetchContent(undefined)).rejects.toThrow("not a package's name");
  const anyHost = { ...pin, url: pin.url.replace("127.0.0.1", "{host}") };
  await expect(fetchContent(anyHost)).rejects.toThrow('needs the option "host"');
  host.stop();
  expect(await failure(anyHost, { host: "127.0.0.1", retryForMs: 0 })).toBe(`unreachable: cannot reach ${host.url}`);
});

test("a signal gives up", async () => {
  const { host, pin } = await published(TERRAIN);
  const leaving = new AbortController();
  host.answer = () => leaving.abort(new Error("left"));
  await expect(fetchContent(pin, { signal: leaving.signal })).rejects.toThrow("left");
});

test.each([
  ...["../out", "/out", "a/../b", "a\\b", "a//b", "", "a\0", 7].map((path) => [{ path }, "not one inside"]),
  [{ path: "tiles/0_0.bin" }, "twice"],
  [{ size: -1 }, "has the size -1"],
  [{ size: "11" }, 'has the size "11"'],
  [{ sha256: "../secret" }, "not a SHA-256"],
  [{ sha256: hashOf(BIG) }, "two sizes"],
])("a manifest with %j is refused", async (change, words) => {
  const { host, pin } = await published(TERRAIN, (manifest) => Object.assign(manifest.files[0], change));
  expect(await failure(pin)).toContain(words);
  expect(host.requests).toEqual([]);
});

test("a manifest of a later format says so", async () => {
  const { pin } = await published(TERRAIN, (manifest) => Object.assign(manifest, { format: 2 }));
  expect(await failure(pin)).toContain("it has format 2");
});
