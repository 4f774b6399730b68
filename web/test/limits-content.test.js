// The JavaScript client's limits on content packages, each at its figure and one past it.

import { expect, onTestFinished, test, vi } from "vitest";
import { fetchContent } from "../src/index.js";
import { edge, longTest, MIB, throws } from "./support/edges.js";
import { LONG } from "./support/long.js";
import { hashOf, staticHost } from "./support/static-host.js";

const PACKAGE = { name: "terrain", version: "1" };
const EMPTY = { size: 0, sha256: hashOf("") };

const missing = (reason, words) => ({ name: "MissingContent", reason, message: expect.stringContaining(words) });
const manifestOf = (members) => JSON.stringify({ format: 1, ...PACKAGE, files: [], ...members });

/** Serves a manifest, and files by their hashes. */
async function published(manifest, file = () => "") {
  const host = await staticHost((path) => (path.startsWith("files/") ? file(path.slice("files/".length)) : manifest));
  return { host, pin: { ...PACKAGE, url: host.url } };
}

const fetchManifest = async (manifest, options) => fetchContent((await published(manifest)).pin, options);

for (const label of ["name", "version"]) {
  edge(`characters of a package's ${label}`, 64, throws("not a package's name", "TypeError"), async (length) => {
    const named = { [label]: "a".repeat(length) };
    const { pin } = await published(manifestOf(named));
    expect((await fetchContent({ ...pin, ...named })).pin).toMatchObject(named);
  });
}

/** Letters of three bytes, as far as they go. */
const nameOf = (bytes) => "語".repeat(Math.floor(bytes / 3)) + "a".repeat(bytes % 3);

for (const [what, most, words, pathOf] of [
  ["bytes of a path", 1024, "over 1024 bytes long", (bytes) => `${nameOf(199)}/`.repeat(5) + nameOf(bytes - 1000)],
  ["names in a path", 32, "over 32 names deep", (depth) => Array(depth).fill("a").join("/")],
  ["bytes of a name in a path", 255, "a name of over 255 bytes", (bytes) => `a/${nameOf(bytes)}/b`],
]) {
  edge(what, most, missing("damaged", words), async (figure) => {
    const path = pathOf(figure);
    expect(await (await fetchManifest(manifestOf({ files: [{ path, ...EMPTY }] }))).text(path)).toBe("");
  });
}

/** With paths so long that 65,536 files come near 16 MiB. */
const listing = (length) =>
  manifestOf({ files: Array.from({ length }, (_, i) => ({ path: `${i}`.padEnd(158, "a"), ...EMPTY })) });

longTest("a manifest may have 16 MiB and 65,536 files at once, and no more of either", async () => {
  const full = listing(65_536);
  expect((await fetchManifest(full.padEnd(16 * MIB))).files.size).toBe(65_536);
  await expect(fetchManifest(full.padEnd(16 * MIB + 1))).rejects.toMatchObject(missing("too-large", "over 16777216"));
  await expect(fetchManifest(listing(65_537))).rejects.toMatchObject(missing("damaged", "up to 65536"));
});

edge("a manifest's nesting", 32, missing("damaged", "more than 32 deep"), (depth) => {
  const notes = Array.from({ length: depth - 1 }).reduce((inner, _, i) => (i % 2 ? [inner] : { inner }), '\\"[{[{\\');
  return fetchManifest(manifestOf({ notes }));
});

edge("a manifest's values", 1_048_576, missing("damaged", "more than 1048576 values"), (count) => {
  // The long run has members with names of their own, which take the most memory. The rest of the manifest has ten values.
  const values = Array.from({ length: count - 10 }, (_, i) => (LONG ? `"n${i.toString(36)}":0.5` : 0));
  const manifest = manifestOf({ files: [{ path: "a", ...EMPTY }], notes: "HERE" });
  return fetchManifest(manifest.replace('"HERE"', LONG ? `{${values.splice(0)}}` : `[${values}]`));
});

test.each([
  [2 ** 40, missing("too-large", "the limit is 1073741824")],
  [2 ** 40 + 1, missing("damaged", "has the size")],
])("a manifest may list a file of 1,024 GiB, too large though that is to fetch: %i bytes", async (size, outcome) => {
  await expect(fetchManifest(manifestOf({ files: [{ path: "a", ...EMPTY, size }] }))).rejects.toMatchObject(outcome);
});

test("a package may have 1 GiB, and for one byte more no file is asked for", { timeout: 300_000 }, async () => {
  // Only the long run downloads it all. Otherwise its files are alike, and so come once.
  const distinct = LONG ? 256 : 1;
  const file = (i) => Buffer.alloc(4 * MIB, i);
  const hashes = Array.from({ length: distinct }, (_, i) => hashOf(file(i)));
  const files = Array.from({ length: 256 }, (_, i) => ({ path: `${i}`, size: 4 * MIB, sha256: hashes[i % distinct] }));
  const whole = await published(manifestOf({ files }), (hash) => file(hashes.indexOf(hash)));
  expect(hashOf(await (await fetchContent(whole.pin)).read("255"))).toBe(hashes.at(-1));
  expect(whole.host.requests).toHaveLength(distinct);

  const over = await published(manifestOf({ files: [...files, { path: "a", size: 1, sha256: hashOf("a") }] }));
  await expect(fetchContent(over.pin)).rejects.toMatchObject(missing("too-large", "has 1073741825 bytes"));
  expect(over.host.requests).toEqual([]);
});

edge("wrong copies of a file before the right one", 2, missing("damaged", "does not match"), async (wrong) => {
  let copies = 0;
  const files = [{ path: "a", size: 5, sha256: hashOf("right") }];
  const { pin } = await published(manifestOf({ files }), () => (copies++ < wrong ? "wrong" : "right"));
  expect(await (await fetchContent(pin)).text("a")).toBe("right");
});

/** Fetches a package of no files in virtual time, with the test in place of the network. */
async function fetchFrom(respond) {
  vi.useFakeTimers();
  vi.stubGlobal("fetch", (_, { signal }) => respond(signal));
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const fetched = fetchContent({ ...PACKAGE, url: "http://127.0.0.1/" });
  await Promise.all([fetched, vi.advanceTimersByTimeAsync(60_000)]);
}

edge("how long a download may get no further", 30_000, missing("unreachable", "status 503"), (ms) => {
  let backMs;
  return fetchFrom(async () => {
    backMs ??= performance.now() + ms;
    return performance.now() < backMs ? new Response("", { status: 503 }) : new Response(manifestOf());
  });
});

const silence = (ms, signal) =>
  new Promise((resolve, reject) => {
    setTimeout(resolve, ms);
    signal.addEventListener("abort", reject);
  });

test.each([
  ["its headers", 14_999, 1],
  ["its headers", 15_001, 2],
  ["its body", 14_999, 1],
  ["its body", 15_001, 2],
])("a download that is silent before %s for %i ms is tried %i times", async (where, ms, tries) => {
  let requests = 0;
  await fetchFrom(async (signal) => {
    const pause = (here) => silence(requests === 1 && here === where ? ms : 0, signal);
    requests++;
    await pause("its headers");
    async function* body() {
      await pause("its body");
      yield Buffer.from(manifestOf());
    }
    return new Response(ReadableStream.from(body()));
  });
  expect(requests).toBe(tries);
});
