import { expect, test } from "vitest";
import { joined } from "./support/link.js";
import * as w from "./support/wire.js";

const DEPTH = 18;

/** An item that takes one byte is 37 values: itself, and each record with its field. */
const nest = (wrap, inside) => Array.from({ length: DEPTH }).reduce(wrap, inside);
const DOLL = nest((inside) => ({ inside }), false);
const DOLLS = w.T.record({
  dolls: w.T.list(nest((inside) => w.T.record({ inside }), w.T.bool)),
  rest: w.T.list(w.T.bool),
});

/** With itself and its two fields, it has so many values. */
const dolls = (values) => ({
  dolls: Array(Math.floor((values - 3) / 37)).fill(DOLL),
  rest: Array((values - 3) % 37).fill(false),
});

test("an input that fits in a message may have only as many values as the server takes", async () => {
  const { link, client } = await joined({ inputs: [["Dolls", DOLLS]], maxSection: 2 ** 21 });

  expect(() => client.input("Dolls", dolls(524_289))).toThrow("has 524289 items, records and fields");
  client.input("Dolls", dolls(524_288));
  link.pass(100);

  expect(link.sent.map(({ bytes }) => bytes.length)).toEqual([14_206]);
});
