import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, program, sameworld, temporaryFolder } from "../support/programs.js";

const GARDEN = {
  name: "garden",
  host: "reserved",
  components: {
    Position: { fields: { x: "float", y: "float" }, location: true, writtenByOwner: true },
    Gardener: { spawnable: 1 },
    Shed: {
      fields: {
        seeds: "long",
        few: { type: "long", min: 0, max: 9 },
        door: { type: "record", fields: { yaw: "angle", open: "boolean" } },
        tool: { type: "optional", of: { type: "enum", constants: ["SPADE", "HOE"] } },
        rows: { type: "list", of: "int" },
        guests: { type: "set", of: "player" },
        stock: { type: "map", key: "string", value: "int" },
        sign: "bytes",
      },
      writtenByOwner: true,
    },
  },
  commands: { Water: { fields: { plant: "entity", litres: "int" }, atOwner: "plant", result: "string" } },
  inputs: { Walk: { fields: { dx: "int", jump: { type: "boolean", button: true } } } },
  events: { Splash: { fields: { size: "int" } } },
};

const RIGHT = `
  client.world.each(["Position", "Shed"], (id: number, { x }, { door }) => x + door.yaw);
  client.world.each("Position", (id, at) => at.y.toFixed());
  const shed: ComponentValue<"Shed"> = client.replica.get(2, "Shed")!;
  const read: [bigint, number, "SPADE" | "HOE" | null, boolean, number | undefined, Uint8Array] =
    [shed.seeds, shed.few, shed.tool, shed.guests.has(1), shed.stock.get("peas"), shed.sign];
  const answer: string = await client.send("Water", { plant: 2, litres: 1 });
  client.input("Walk", { dx: 1 });
  client.onEvent("Splash", ({ size }) => size + 1);
  client.readout("Gardener").and("Shed", "door.yaw", "few");
  client.spawn({ Gardener: {}, Position: { x: 0, y: 0 } });
  client.write((tx) => tx.update(2, "Shed", (was) => ({ ...was, seeds: 5, guests: [1], stock: { peas: 2 } })));
  client.predict("Walk", (tx, player, { dx, jump }) => jump && tx.set(2, "Position", { x: dx, y: 0 }));
  await join("", { rules: { commands: { Water: (tx, player, { litres }) => String(litres) } } });`;

const WRONG = [
  `client.world.get(2, "Positon")`,
  `client.world.get(2, "Position")?.z`,
  `client.world.each(["Position", "Shed"], (id, at, shed) => shed.x)`,
  `client.onChanged("Shed", (id, shed) => shed.rows.push(1))`,
  `client.send("Water", { plant: 2, liters: 1 })`,
  `client.send("Water", { plant: 2, litres: "1" })`,
  `(await client.send("Water", { plant: 2, litres: 1 })).toFixed()`,
  `client.input("Water", { plant: 2, litres: 1 })`,
  `client.onEvent("Splash", ({ sise }) => sise)`,
  `client.readout("Shed", "door.open")`,
  `client.spawn({ Gardener: { name: "Ann" } })`,
  `client.write((tx) => tx.update(2, "Position", (at) => ({ xx: at.x, y: 0 })))`,
  `client.write((tx) => tx.update(2, "Shed", (was) => ({ ...was, tool: "RAKE" })))`,
  `client.write((tx) => tx.emit("Splash", { size: true }))`,
  `client.world.cell("soil", 0, 0)`,
  `join("", { rules: { inputs: { Walk: (tx, player, { dy }) => dy } } })`,
];

test("with a game's declarations, tsc takes right code and finds each wrong name and field", async () => {
  const folder = temporaryFolder();
  const web = join(CHECKOUT, "web");
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const start = `import { join, type ComponentValue } from "./client/index.js"; const client = await join("");`;
  write("garden.json", JSON.stringify(GARDEN));
  write("right.ts", start + RIGHT);
  write("wrong.ts", [start, ...WRONG].join(";\n"));
  write(
    "tsconfig.json",
    JSON.stringify({ compilerOptions: { strict: true, noEmit: true, target: "es2022", module: "preserve" } }),
  );
  const linesWithErrors = async () => {
    const tsc = program(process.execPath, [join(web, "node_modules/typescript/bin/tsc")], { cwd: folder });
    await tsc.exited;
    return new Set(tsc.out.filter((line) => /^\S/.test(line)).map((line) => line.replace(/^(wrong.ts\(\d+),.*/, "$1")));
  };
  expect(await program(process.execPath, [join(web, "declare.js"), join(folder, "client")]).exited).toBe(0);
  expect(await linesWithErrors()).toEqual(new Set());

  const types = sameworld(["types", "--schema", "garden.json", "--out", "garden.d.ts"], { cwd: folder });
  expect(await types.exited, types.err.join()).toBe(0);

  expect(await linesWithErrors()).toEqual(new Set(WRONG.map((_, i) => `wrong.ts(${i + 2}`)));
});
