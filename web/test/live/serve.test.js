// A game that exists only as objects here, on the real command.

import { mkdirSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { LONG } from "../support/long.js";
import { eventually, sameworld, serving, temporaryFolder } from "../support/programs.js";

/** @type {import("../../src/index.js").SchemaFile} */
const FARM = {
  name: "farm",
  host: "elected",
  types: { Sky: { type: "enum", constants: ["CLEAR", "RAIN"] } },
  components: { Cart: { fields: { x: { type: "float", step: 0.5 } }, spawnable: 1, writtenByOwner: true } },
  singletons: { Well: { fields: { sky: "Sky", water: "int" }, initial: { sky: "RAIN" }, writtenByOwner: true } },
  commands: { Fill: { fields: { litres: "int" }, atHost: true, result: "int" } },
};

const rules = {
  commands: {
    Fill(tx, _player, { litres }) {
      const well = tx.singleton("Well");
      tx.setSingleton("Well", { ...well, water: well.water + litres });
      return well.water + litres;
    },
  },
};

async function serve(schema, variables = {}) {
  const cwd = temporaryFolder();
  writeFileSync(joinPath(cwd, "farm.json"), JSON.stringify(schema));
  mkdirSync(joinPath(cwd, "public"));
  writeFileSync(joinPath(cwd, "public/index.html"), "the farm");
  const args = ["serve", "--schema", "farm.json", "--pages", "public", "--port", "0"];
  const server = await serving(sameworld(args, { cwd, env: { ...process.env, ...variables } }));
  onTestFinished(server.stop);
  return server;
}

async function enter(server, options) {
  const client = await join(`ws://${server.address.host}/farm/home`, { rules, ...options });
  onTestFinished(() => client.close());
  client.run();
  return client;
}

test("players run a schema that JSON.stringify wrote, beside a folder of pages", async () => {
  const server = await serve(FARM);
  const [ann, bob] = [await enter(server), await enter(server)];

  const cart = bob.spawn({ Cart: { x: 2.4 } });
  await eventually(() => expect(ann.replica.get(cart, "Cart")).toEqual({ x: 2.5 }));
  expect(await bob.send("Fill", { litres: 2 })).toBe(2);
  ann.close();
  expect(await bob.send("Fill", { litres: 3 })).toBe(5);

  expect(bob.replica.singleton("Well")).toEqual({ sky: "RAIN", water: 5 });
  expect(await (await fetch(server.address)).text()).toBe("the farm");
});

test.runIf(LONG)("a Node process with the secret is the reserved host, though a player came first", async () => {
  const secret = "0123456789abcdef".repeat(2);
  const server = await serve({ ...FARM, host: "reserved" }, { SAMEWORLD_HOST_SECRET: secret });
  const player = await enter(server);
  const host = await enter(server, { credential: `host:${secret}`, asSpectator: true });

  expect(await player.send("Fill", { litres: 2 })).toBe(2);
  expect(player.replica.host).toBe(host.player);
});
