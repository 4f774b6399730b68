// Editors of a game that has no server code, on the real command.

import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { quietPort } from "../support/ports.js";
import { eventually, sameworld, serving, temporaryFolder } from "../support/programs.js";

/** @type {import("../../src/index.js").SchemaFile} */
const BOARD = {
  name: "board",
  saved: true,
  types: { Point: { type: "record", fields: { x: { type: "float", step: 1 }, y: { type: "float", step: 1 } } } },
  components: {
    Note: {
      fields: { at: "Point", tilt: { type: "angle", steps: 8 }, tags: { type: "set", of: "string" } },
      editable: true,
    },
    Pin: { fields: { note: "entity" }, editable: true },
    Seal: { fields: {} },
  },
  singletons: { Title: { fields: { text: "string" }, editable: true } },
};

async function serve(cwd, port, ...flags) {
  writeFileSync(joinPath(cwd, "board.json"), JSON.stringify(BOARD));
  const command = ["serve", "--schema", "board.json"];
  const server = await serving(sameworld([...command, "--port", String(port), ...flags], { cwd }));
  onTestFinished(server.stop);
  return server;
}

async function enter(server, room) {
  const client = await join(`ws://${server.address.host}/board/${room}`);
  onTestFinished(() => client.close());
  client.run();
  return client;
}

const spawning = (count) => (tx) => Array.from({ length: count }, () => tx.spawn({ Pin: {} }));
const change = (note, fields) => (tx) => tx.update(note, "Note", (old) => ({ ...old, ...fields }));

async function mergeAndUndo(ann, bob) {
  let note;
  ann.edit((tx) => (note = tx.spawn({ Note: { at: { x: 0.25, y: 0 }, tilt: 0.1, tags: ["b", "a"] } })));
  expect([ann.unconfirmed(note), ann.replica.exists(note)]).toEqual([true, false]);
  // The room keeps the angle as a float, and so not quite as it was written.
  await ann.edit(change(note, { tilt: 0.2 }));
  await eventually(() => expect(bob.world.get(note, "Note")?.tilt).toBe(Math.fround(0.2)));

  await Promise.all([ann.edit(change(note, { tags: ["c"] })), bob.edit(change(note, { at: { x: 0.25, y: 0.5 } }))]);
  const rivals = await Promise.allSettled(
    [ann, bob].map((client, i) => client.edit((tx) => tx.setSingleton("Title", { text: `by ${i}` }))),
  );
  expect(rivals.flatMap(({ reason }) => reason?.detail ?? [])).toEqual([
    { entity: 1, component: "Title", field: "text" },
  ]);
  if (rivals[0].status === "fulfilled") await ann.undo();

  await Promise.all([ann.undo(), ann.undo()]);
  expect(ann.replica.get(note, "Note")).toEqual({
    at: { x: 0.25, y: 0.5 },
    tilt: Math.fround(0.1),
    tags: new Set("ab"),
  });
  await expect(ann.undo()).rejects.toThrow(`the edit conflicts with a change to Note.at.y of entity ${note}`);
  expect([ann.canUndo, ann.canRedo]).toEqual([false, true]);
  return note;
}

test("editors merge, conflict, undo, go on through a restart and make a large edit", async () => {
  const cwd = temporaryFolder();
  const server = await serve(cwd, await quietPort(), "--limits-max-edit-entities", "100");
  const [ann, bob] = [await enter(server, "plans"), await enter(server, "plans")];
  const note = await mergeAndUndo(ann, bob);
  expect(() => ann.edit((tx) => tx.set(note, "Seal", {}))).toThrow("Seal is not editable");
  expect(() => ann.edit((tx) => tx.emit("Cheer"))).toThrow("an edit cannot use tx.emit");
  expect(() => ann.edit((tx) => tx.set(1, "Pin", {}))).toThrow("cannot add a component to the world entity");
  await expect(ann.edit(spawning(101))).rejects.toMatchObject({ kind: "invalid" });
  expect(ann.connected).toBe(true);
  await ann.edit((tx) => tx.despawn(note));

  await server.stop();
  await eventually(() => expect(ann.connected).toBe(false));
  const removed = [];
  ann.onRemoved("Pin", (entity) => removed.push(entity));
  const pins = [];
  const pin = () => ann.edit((tx) => pins.push(tx.spawn({ Pin: { note } })));
  const offline = [ann.undo(), pin()];
  const rejoined = new Promise((resolve) => ann.onRejoin(() => resolve(pin())));
  await serve(cwd, server.address.port);
  await Promise.all([...offline, rejoined]);

  await eventually(() => expect(bob.replica.entities()).toEqual([note, ...pins]));
  expect([pins.length, removed]).toEqual([2, []]);

  bob.close();
  await Promise.all([ann.edit(spawning(50_000)), ann.edit(spawning(1000))]);
  expect([ann.replica.entities().length, ann.world.entities().length, ann.connected]).toEqual([51_003, 51_003, true]);
});
