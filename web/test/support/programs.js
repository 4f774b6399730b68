// Real processes, started from the jar that scripts/test builds.

import { execFile, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { inject, onTestFinished } from "vitest";
import { CHECKOUT, JAVA, SHORT_LIVED } from "./jvm.js";

export { CHECKOUT, JAVA };
/** The class path has the games of this folder too. */
export const { jar: JAR, classPath: CLASS_PATH } = inject("staged");

/** Only a failing test waits this long. */
export const PATIENCE_MS = 60_000;

/** Waits until the check stops throwing, and returns its value. Looking costs CPU, so a long wait looks less often. */
export async function eventually(check) {
  const startMs = performance.now();
  for (;;) {
    try {
      return await check();
    } catch (error) {
      const waitedMs = performance.now() - startMs;
      if (waitedMs > PATIENCE_MS) throw error;
      await setTimeout(Math.min(20 + waitedMs / 4, 200));
    }
  }
}

export const QUICK_START = [...SHORT_LIVED, `-XX:SharedArchiveFile=${inject("staged").classes}`];

export function java(args, options = {}) {
  return program(JAVA, [...QUICK_START, ...args], options);
}

export function program(command, args, options) {
  const child = spawn(command, args, options);
  const out = [];
  const err = [];
  createInterface(child.stdout).on("line", (line) => out.push(line));
  createInterface(child.stderr).on("line", (line) => err.push(line));
  const exited = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
  return {
    child,
    out,
    err,
    exited,
    /** The first line of output that matches the pattern, or that has the text. */
    printed: (wanted) =>
      eventually(() => {
        const found = out.find((line) => (typeof wanted === "string" ? line.includes(wanted) : wanted.test(line)));
        if (!found) throw new Error(`${wanted} was not printed:\n${[...out.slice(-20), ...err].join("\n")}`);
        return found;
      }),
    stop() {
      child.kill();
      return exited;
    },
  };
}

/** Runs a command line in the checkout, as a user would, and rejects if it fails. */
export function shell(line) {
  return promisify(execFile)("sh", ["-c", line], { cwd: CHECKOUT, maxBuffer: 64 << 20 });
}

export function sameworld(args, options) {
  const env = { SAMEWORLD_ADMIN_PORT: "0", ...(options?.env ?? process.env) };
  return java(["-jar", JAR, ...args], { ...options, env });
}

export function servedAt(address) {
  return { address, room: (name) => `ws://${address.host}/plaza/${encodeURIComponent(name)}` };
}

/** Waits for a server to print its address, and stops it if it never does. */
export async function serving(program) {
  const pattern = /https?:\/\/\S+/;
  try {
    return { ...program, ...servedAt(new URL((await program.printed(pattern)).match(pattern)[0])) };
  } catch (error) {
    await program.stop();
    throw error;
  }
}

export const newFolder = () => mkdtempSync(join(tmpdir(), "sameworld-"));

/** A folder that goes when the test ends, after whatever the test starts later has been stopped. */
export function temporaryFolder() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** With no folder for its data, the demo gets one that lasts as long as it runs. */
export function startDemo({ bots, host = "127.0.0.1", port = 0, data }) {
  const folder = data ?? newFolder();
  const program = sameworld([
    "demo",
    "--host",
    host,
    "--content-port=0",
    "--port",
    String(port),
    "--bots",
    String(bots),
    "--data",
    folder,
  ]);
  if (!data) program.child.on("close", () => rmSync(folder, { recursive: true }));
  return serving(program);
}
