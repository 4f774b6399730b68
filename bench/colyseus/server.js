// The Colyseus side's process. It takes a workload's name, and then the orders that Cues.java describes.

import process from "node:process";
import { createInterface } from "node:readline";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { roomFor } from "./room.js";
import { PLANS, Workload } from "./workload.js";

const name = process.argv[2];
const workload = new Workload(PLANS[name]);
let ticks = 0;
let tick = 1;
/** @type {"running" | "holding" | "released"} */
let state = "running";

/** Node cannot block, so a hold lets ticks go by with nothing in them. */
function due() {
  if (tick > ticks || state === "holding") return false;
  if (state === "running" && (tick === 0 || tick === ticks)) {
    state = "holding";
    console.log("hold");
    return false;
  }
  state = "running";
  return tick++ < ticks;
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("wanderers", roomFor(workload, name !== "open-world", due));
await server.listen(0, "127.0.0.1");
await matchMaker.createRoom("wanderers", {});
console.log(transport.server.address().port);

for await (const line of createInterface({ input: process.stdin })) {
  const [order, lead, window] = line.split(" ");
  if (order === "run") [tick, ticks] = [-Number(lead), Number(window)];
  else if (order === "go") state = "released";
  else if (order === "checksum") console.log(workload.checksum());
  else if (order === "version") console.log(JSON.stringify(process.versions.node));
  else throw new Error(`there is no such order as ${line}`);
}
process.exit();
