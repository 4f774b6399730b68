import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Link } from "./support/link.js";

const COMPONENTS = ["Spot", "Tide", "Marker", "Sample", "Scroll"];

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const unhex = (text) => new Uint8Array(Buffer.from(text, "hex"));
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

/** A value as golden/README.md writes it. */
function plain(value) {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Uint8Array) return hex(value);
  if (value === null || typeof value !== "object") return value;
  return Symbol.iterator in value ? Array.from(value, plain) : mapValues(value, plain);
}

/** The reverse, for the two fields of the sessions' game that JSON cannot hold. */
function given(value, name) {
  if (name === "large") return BigInt(value);
  if (name === "bytes") return unhex(value);
  return value?.constructor === Object ? mapValues(value, given) : value;
}

function viewOf(world) {
  const componentsOf = (entity) =>
    COMPONENTS.filter((name) => world.has(entity, name)).map((name) => [name, plain(world.get(entity, name))]);
  return Object.fromEntries(world.entities().map((entity) => [entity, Object.fromEntries(componentsOf(entity))]));
}

function listen(client, heard) {
  for (const name of ["Card", "Scroll"]) client.onEvent(name, (value) => heard.push({ event: [name, plain(value)] }));
  client.onClose((why) => heard.push({ closed: why.reason }));
  client.onCommand("Echo", ({ sample }) => sample);
  return client;
}

test.each(["values", "motion", "messages", "large"])("the client replays the golden session %s", async (name) => {
  const lines = readFileSync(new URL(`../../golden/${name}.jsonl`, import.meta.url), "utf8").trim();
  const link = new Link();
  const heard = [];
  let client;

  for (const step of lines.split("\n").map((line) => JSON.parse(line))) {
    const [[kind, content]] = Object.entries(step);
    if (kind === "server") {
      await link.session.receive(unhex(content));
      continue;
    }
    client ??= listen(await link.joined, heard);
    for (let frame = 0; frame < 2; frame++) {
      await link.pass(50);
      client.update();
      await new Promise(setImmediate);
    }
    if (kind === "view") {
      expect(viewOf(client.replica)).toEqual(content);
    } else if (kind === "input") {
      client.input(content[0], given(content[1]));
    } else if (kind === "send") {
      client.send(content[0], given(content[1])).then(
        (result) => heard.push({ result: plain(result) }),
        (refusal) => heard.push({ refusal: [refusal.reason, plain(refusal.detail)] }),
      );
    } else if (kind === "client") {
      expect(link.sent.splice(0).map(({ bytes }) => hex(bytes))).toContainEqual(expect.stringContaining(content));
    } else {
      expect(heard.shift()).toEqual(step);
    }
  }

  expect(heard).toEqual([]);
});
