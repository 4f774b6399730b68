// The real command, with a WebSocket client that shares no code with it.

import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { eventually, sameworld } from "../support/programs.js";

function enter(url) {
  const socket = new WebSocket(url);
  const heard = [];
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => heard.push(Buffer.from(data).toString("hex"));
  return { socket, hears: (...messages) => eventually(() => expect(heard).toEqual(messages)) };
}

test.each([
  { args: [], hostIsOne: "040000000000000000000000000001000000", state: "0300??0000000700000000000000" },
  { args: ["--header", "9"], hostIsOne: "04000000000000000001000000", state: "03??00000007000000" },
])("isle-relay $args relays, and stops cleanly on SIGTERM", async ({ args, hostIsOne, state }) => {
  const relay = sameworld(["isle-relay", "--port", "0", ...args]);
  onTestFinished(relay.stop);
  const room = `${(await relay.printed("ws://127.0.0.1:")).split(" ").at(-1)}/room/cove`;
  const ann = enter(room);
  await ann.hears("ff01000000", hostIsOne);
  const bob = enter(room);
  await bob.hears("ff02000000", hostIsOne);

  bob.socket.send(Buffer.from(state.replace("??", "00"), "hex"));
  await ann.hears("ff01000000", hostIsOne, state.replace("??", "02"));

  const closed = once(bob.socket, "close");
  await relay.stop();
  expect((await closed)[0]).toMatchObject({ code: 1001, wasClean: true });
  expect(relay.err).toEqual([]);
});
