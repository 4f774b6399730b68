import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as sameworld from "../src/index.js";
import { joined } from "./support/link.js";
import { PLAZA } from "./support/plaza.js";

const SOURCE = new URL("../src/", import.meta.url);

function members(object) {
  const names = [...Object.keys(object), ...Object.getOwnPropertyNames(Object.getPrototypeOf(object))];
  return new Set(names.filter((name) => name !== "constructor"));
}

const words = (text) => new Set(text.split(/\s+/));

test("nothing becomes public by accident", async () => {
  const { client } = await joined(PLAZA);
  expect(new Set(Object.keys(sameworld))).toEqual(
    words("join listRooms fetchContent Disconnected MissingContent Refusal UnknownOutcome"),
  );
  expect(members(client)).toEqual(
    words(`player room code credential avatar roundTripMs serverTimeMs connected closed replica world readout
      onChunk onChunkDropped onAdded onChanged onRemoved onEvent onCommand onDrop onRejoin onClose onHostChange predict send input
      owns write spawn take edit undo redo canUndo canRedo unconfirmed update run leave`),
  );
  expect(members(client.readout("$zone"))).toEqual(words("and read ids numbers"));
  expect(members(client.world)).toEqual(
    words(
      "cell chunkAt chunks tick speed timeMs map host exists has get singleton each entities place zone near avatar holder owner remainingMs",
    ),
  );
});

test("a browser can load the source as it is, since it imports only its neighbours", () => {
  const files = readdirSync(SOURCE);
  const imported = files.flatMap((file) =>
    Array.from(
      readFileSync(new URL(file, SOURCE), "utf8").matchAll(/(?: from |@typedef {import\()"(.+?)"/g),
      (match) => match[1],
    ),
  );
  expect(new Set([...imported, "./index.js"])).toEqual(
    new Set(files.map((file) => `./${file.replace(".d.ts", ".js")}`)),
  );
});
