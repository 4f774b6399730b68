import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Letters that do not repeat, the same for each seed. */
export const noise = (seed, length) =>
  createHash("shake256", { outputLength: length }).update(seed).digest("base64url").slice(0, length);

export const inFolder = (folder) => (path) => readFileSync(join(folder, path));

/**
 * A plain web server that knows nothing of packages, and ignores ranges. A test replaces `answer` to send files in
 * another way. It stops with the test.
 */
export async function staticHost(read) {
  const host = { requests: [], answer: (response, bytes) => response.end(bytes) };
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname.slice(1));
    const from = Number(request.headers.range?.match(/\d+/)[0] ?? 0);
    response.setHeader("Access-Control-Allow-Origin", "*");
    response.setHeader("Content-Type", { js: "text/javascript", html: "text/html" }[path.split(".").at(-1)] ?? "");
    let bytes;
    try {
      bytes = Buffer.from(read(path));
    } catch {
      return response.writeHead(404).end();
    }
    if (!path.startsWith("files/")) return response.end(bytes);
    host.requests.push({ hash: path.slice("files/".length), from });
    return host.answer(response, bytes, from);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.url = `http://127.0.0.1:${server.address().port}/`;
  host.stop = () => server.close().closeAllConnections();
  onTestFinished(() => void host.stop());
  return host;
}

/** An answer that heeds ranges, sends no more than so much, and then leaves the response open. */
export const sendUpTo = (most) => (response, bytes, from) => {
  const range = `bytes ${from}-${bytes.length - 1}/${bytes.length}`;
  response.writeHead(from > 0 ? 206 : 200, { "Content-Length": bytes.length - from, "Content-Range": range });
  response[from + most < bytes.length ? "write" : "end"](bytes.subarray(from, from + most));
};
