// A game that exists only as an object here, on the real command.

import { mkdirSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { sameworld, serving, temporaryFolder } from "../support/programs.js";

/** @type {import("../../src/index.js").SchemaFile} */
const FARM = {
  name: "farm",
  host: "elected",
  types: { Sky: { type: "enum", constants: ["CLEAR", "RAIN"] } },
  singletons: {
    Weather: { fields: { sky: "Sky", wind: { type: "float", step: 0.5 } }, initial: { sky: "RAIN", wind: 2.4 } },
  },
};

test("serve runs a schema that JSON.stringify wrote, with a folder of pages", async () => {
  const folder = temporaryFolder();
  writeFileSync(joinPath(folder, "farm.json"), JSON.stringify(FARM));
  mkdirSync(joinPath(folder, "public"));
  writeFileSync(joinPath(folder, "public/index.html"), "the farm");
  const server = await serving(
    sameworld(["serve", "--schema", "farm.json", "--pages", "public", "--port", "0"], { cwd: folder }),
  );
  onTestFinished(server.stop);

  const client = await join(`ws://${server.address.host}/farm/home`);
  onTestFinished(() => client.leave());

  expect(client.world.singleton("Weather")).toEqual({ sky: "RAIN", wind: 2.5 });
  expect(await (await fetch(server.address)).text()).toBe("the farm");
});
