// Runs once before the live tests: it copies the build, as one of them builds again, and starts the servers that they share.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { join as joinRoom } from "../../src/index.js";
import { CHECKOUT, JAVA, jdkTool, SHORT_LIVED } from "./jvm.js";

const DEMO = ["demo", "--host=127.0.0.1", "--port=0", "--content-port=0", "--admin-port=0", "--bots=2"];

export async function setup(project) {
  const target = join(CHECKOUT, "cli/target");
  if (!existsSync(join(target, "sameworld.jar")))
    throw new Error(`${target} has no jar; run ./mvnw -DskipTests package`);
  const folder = mkdtempSync(join(tmpdir(), "sameworld-"));
  const [jar, classes, games] = ["sameworld.jar", "classes.jsa", "games"].map((name) => join(folder, name));
  const classPath = [jar, games].join(delimiter);
  const servers = [];
  const start = (...args) => {
    servers.push(startServer(args, folder));
    return servers.at(-1);
  };
  const tearDown = async () => {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true });
  };
  try {
    for (const name of ["sameworld.jar", "lib"]) cpSync(join(target, name), join(folder, name), { recursive: true });
    const rehearsal = start(`-XX:ArchiveClassesAtExit=${classes}`, "-jar", jar, ...DEMO, "--data=rehearsal");
    await Promise.all([rehearse(rehearsal), compileGames(jar, games)]);
    const archive = `-XX:SharedArchiveFile=${classes}`;
    const shared = [start(archive, "-jar", jar, ...DEMO), start(archive, "-cp", classPath, "Games")];
    const [demoHost, gamesHost] = await Promise.all(shared.map((server) => server.host));
    project.provide("staged", { jar, classes, classPath, demoHost, gamesHost });
  } catch (error) {
    await tearDown();
    throw error;
  }
  return tearDown;
}

/** Plays a moment of the demo, so that the many JVMs to come map its classes rather than load and verify them. */
async function rehearse(demo) {
  // Some JDKs cannot make an archive. If the fault is the demo's own, its next start will say so.
  const host = await demo.host.catch(({ message }) => console.warn(`JVMs will have no archive of classes: ${message}`));
  if (!host) return;
  await (await fetch(`http://${host}/`)).text();
  for (const game of ["plaza", "survival"]) await (await joinRoom(`ws://${host}/${game}/rehearsal`)).close();
  await demo.stop();
}

function compileGames(jar, out) {
  const sources = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".java"));
  return promisify(execFile)(...jdkTool("javac", ["-proc:none", "-cp", jar, "-d", out, ...sources]), {
    cwd: import.meta.dirname,
  });
}

function startServer(args, cwd) {
  const server = spawn(JAVA, [...SHORT_LIVED, ...args], { cwd });
  let errors = "";
  server.stderr.on("data", (text) => {
    errors += text;
  });
  const closed = once(server, "close");
  const host = new Promise((resolve, reject) => {
    createInterface(server.stdout).on("line", (line) => {
      const address = line.match(/http:\/\/\S+/);
      if (address) resolve(new URL(address[0]).host);
    });
    closed.then(() => reject(new Error(`a server ended before it had an address:\n${errors}`)), reject);
  });
  return {
    host,
    stop() {
      server.kill();
      return closed;
    },
  };
}
