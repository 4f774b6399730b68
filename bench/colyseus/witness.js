// A real Colyseus client. It takes the server's port, and answers each line of its input with what it sees.

import process from "node:process";
import { createInterface } from "node:readline";
import { Client } from "@colyseus/sdk";
import { checkSums } from "./workload.js";

// Here rather than in the server, to which it would add memory.
checkSums();

const room = await new Client(`http://127.0.0.1:${process.argv[2]}`).join("wanderers");
room.reconnection.enabled = false;
console.log("joined");

for await (const _ of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(room.state.entities.toArray()));
}
process.exit();
