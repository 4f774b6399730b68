import { expect, test } from "vitest";
import { given, mapValues, stepsOf, TWINS, unhex } from "./support/golden.js";
import { Link } from "./support/link.js";

const COMPONENTS = ["Spot", "Tide", "Marker", "Sample", "Scroll"];

const hex = (bytes) => Buffer.from(bytes).toString("hex");

/** A value as golden/README.md writes it. */
function plain(value) {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Uint8Array) return hex(value);
  if (value === null || typeof value !== "object") return value;
  return Symbol.iterator in value ? Array.from(value, plain) : mapValues(value, plain);
}

function viewOf(world, components = COMPONENTS) {
  const componentsOf = (entity) =>
    components.filter((name) => world.has(entity, name)).map((name) => [name, plain(world.get(entity, name))]);
  return Object.fromEntries(world.entities().map((entity) => [entity, Object.fromEntries(componentsOf(entity))]));
}

function listen(client, heard) {
  for (const name of ["Card", "Scroll"]) client.onEvent(name, (value) => heard.push({ event: [name, plain(value)] }));
  client.onClose((why) => heard.push({ closed: why.reason }));
  client.onCommand("Echo", ({ sample }) => sample);
  return client;
}

test.each(["values", "motion", "messages", "large"])("the client replays the golden session %s", async (name) => {
  const link = new Link();
  const heard = [];
  let client;

  for (const step of stepsOf(name)) {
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

function roughly(value) {
  if (typeof value === "number") return expect.closeTo(value, 6);
  return typeof value === "object" ? mapValues(value, roughly) : value;
}

test("in the golden session of prediction, the client says and draws in each frame what the Java client did", async () => {
  const link = new Link();
  const said = [];
  let client;

  for (const step of stepsOf("prediction")) {
    const [[kind, content]] = Object.entries(step);
    if (!client && link.journey.delivery.ready) {
      client = await link.joined;
      for (const [name, twin] of Object.entries(TWINS)) client.predict(name, twin);
      link.take();
    }
    if (kind === "wait") {
      expect(said, `at ${link.nowMs} ms`).toEqual([]);
      link.nowMs += content;
    } else if (kind === "server") {
      await link.session.receive(unhex(content));
    } else if (kind === "input") {
      client.input(...content);
    } else if (kind === "send") {
      client.send(...content).catch(() => {});
    } else if (kind === "drawn") {
      client.update();
      expect(viewOf(client.world, ["Spot", "Flag"]), `at ${link.nowMs} ms`).toEqual(roughly(content));
      const sent = link.sent.splice(0).map(({ bytes }) => hex(bytes).replace(/^(13..)+|0e..$/g, ""));
      said.push(...sent.filter(Boolean));
    } else {
      expect({ client: said.shift() }, `at ${link.nowMs} ms`).toEqual(step);
    }
  }

  expect(client.replica.entities("Flag")).toHaveLength(2);
});

test("in the golden session of grids, the client holds the room's chunks and drops what the Java client did", async () => {
  const link = new Link({ keepChunks: 7 });
  const digest = ({ cells }) => cells.reduce((sum, cell) => (31 * sum + cell) | 0, 1);

  for (const { server, chunks } of stepsOf("grids")) {
    if (server !== undefined) {
      await link.session.receive(unhex(server));
      continue;
    }
    const client = await link.joined;
    client.update();
    const held = (_, grid) =>
      Object.fromEntries(client.replica.chunks(grid).map((it) => [[it.minX, it.minY, it.minZ], digest(it)]));
    expect(mapValues(chunks, held)).toEqual(chunks);
  }

  link.pass(100);
  const said = link.sent.map(({ bytes }) => hex(bytes)).join("");
  for (const section of ["1e0007", "1e0107", "2100010000", "2101020000"]) expect(said).toContain(section);
});

test("in the golden session of edits, the client says, shows and hears what the Java client did", async () => {
  const link = new Link();
  const heard = [];
  const listen = (result) =>
    result.then(
      () => heard.push({ result: "done" }),
      ({ reason, detail }) => heard.push({ refusal: [reason, detail ?? null] }),
    );
  const steps = stepsOf("edits");

  for (const step of steps) {
    const [[kind, content]] = Object.entries(step);
    if (kind === "server") {
      await link.session.receive(unhex(content));
      continue;
    }
    const client = await link.joined;
    link.pass(50);
    client.update();
    link.pass(50);
    await new Promise(setImmediate);
    if (kind === "edit") {
      listen(client.edit((tx) => content.map(([method, ...args]) => tx[method](...args))));
    } else if (kind === "history") {
      listen(client[content]());
    } else if (kind === "client") {
      expect(link.sent.splice(0).map(({ bytes }) => hex(bytes))).toContainEqual(expect.stringContaining(content));
    } else if (kind === "shown") {
      const unconfirmed = client.world.entities().filter((entity) => client.unconfirmed(entity));
      expect([viewOf(client.world, ["Track", "Label", "Signal"]), unconfirmed]).toEqual(content);
    } else {
      expect(heard.shift()).toEqual(step);
    }
  }

  expect(heard).toEqual([]);
  expect(steps.filter(({ refusal }) => refusal)).toHaveLength(6);
});
