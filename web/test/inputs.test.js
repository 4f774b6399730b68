import { expect, test, vi } from "vitest";
import { joined } from "./support/link.js";
import { PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

const walk = (dx, jump) => w.input(0, w.sint(dx) + w.byte(+jump));

test("only the latest value of a tick is sent", async () => {
  const { link, client } = await joined(PLAZA);
  for (const dx of [1, 0, -1]) client.input("Walk", { dx });
  link.pass(200);
  expect(link.take()).toEqual([walk(1, false), walk(-1, false)]);
});

test("a press between two batches is sent, and its release follows", async () => {
  const { link, client } = await joined(PLAZA);
  client.input("Walk", { dx: 0 });
  client.input("Walk", { dx: 0, jump: true });
  client.input("Walk", { dx: 1 });
  link.pass(200);
  expect(link.take()).toEqual([walk(0, false), walk(1, true), walk(1, false)]);
});

test("an unchanged value is repeated every quarter timeout, while the game gives it", async () => {
  const { link, client } = await joined(PLAZA);
  for (let frame = 0; frame < 60; frame++) {
    client.input("Walk", { dx: 1 });
    link.pass(10);
  }
  link.pass(1000);
  expect(link.sent.map(({ atMs }) => atMs - 400)).toEqual([0, 250, 500]);
});

test("a value out of range throws at once, naming the field", async () => {
  const { client } = await joined(PLAZA);
  expect(() => client.input("Walk", { dx: 2 })).toThrow("Walk.dx must be an integer from -1 to 1, not 2");
});

test("an input or a constant that the server lacks is not sent", async () => {
  const warned = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { link, client } = await joined(PLAZA);
  for (let frame = 0; frame < 3; frame++) {
    client.input("Fly", {});
    client.input("Stance", "LIE");
  }
  expect([link.take(), warned.mock.calls.length]).toEqual([[], 2]);
  warned.mockRestore();
});
