import { expect, test } from "vitest";
import { GUEST, joined, Link } from "./support/link.js";
import { PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

const at = (host) => `ws://${host}/plaza/`;
const nodes = (...addresses) => w.byte(44) + w.list(addresses.map(w.text));
const redirect = (address, credential = GUEST) => w.byte(45) + w.text(address) + w.text(credential);

test("a redirect keeps the room and the query, and gives a new guest their credential", async () => {
  const link = new Link({}, "ws://test/games/plaza/a/b%20c?key=1");
  link.receive(w.schema(PLAZA));
  link.receive(redirect("ws://b:1/two/plaza/"));

  expect(link.dialled.at(-1)).toEqual({ atMs: 0, url: "ws://b:1/two/plaza/a/b%20c?key=1" });
  expect(link.answer(PLAZA)).toBe(w.join({ credential: GUEST }));
});

test("a search that is redirected searches again, and comes back to the room that it found", () => {
  const link = new Link({ match: {} }, "ws://test/plaza/");
  link.receive(w.schema(PLAZA));
  link.receive(redirect(at("b")));
  link.answer(PLAZA);
  link.receive(w.byte(43) + w.text("match-1"));
  link.receive(w.welcome(7, GUEST));
  link.receive(w.READY);
  link.receive(w.moved("cave", true));

  expect(link.dialled.map(({ url }) => url)).toEqual(["ws://test/plaza/", at("b"), `${at("b")}cave`]);
});

test("a client whose node has died tries each other node, then the address that it was given", async () => {
  const { link } = await joined(PLAZA);
  link.receive(nodes(at("a"), at("gone"), at("b")));
  link.receive(nodes(at("a"), at("b"), at("c")));

  for (let tries = 0; tries < 5; tries++) {
    link.session.lost("cut");
    link.awaitDial();
  }

  expect(link.dialled.slice(1).map(({ url }) => new URL(url).host)).toEqual(["c", "b", "a", "test", "c"]);
  // It backs off only once all have failed.
  expect(link.dialled.slice(2).map(({ atMs }, at) => atMs - link.dialled[at + 1].atMs)).toEqual([125, 125, 1000, 125]);
});

test("a client that came by TLS passes over a node that has none", async () => {
  const link = new Link({}, "wss://test/plaza/lobby");
  link.answer(PLAZA);
  link.receive(w.welcome(7, GUEST));
  link.receive(w.READY);
  await link.joined;
  link.receive(nodes("wss://a/plaza/", at("b")));

  link.session.lost("cut");
  link.awaitDial();

  expect(link.dialled.map(({ url }) => url)).toEqual(["wss://test/plaza/lobby", "wss://a/plaza/lobby"]);
});

test("a redirect during a reconnect keeps the ticket and the commands", async () => {
  const { link, client } = await joined(PLAZA);
  const sent = client.send("Rename", {});
  link.session.lost("cut");
  const first = link.answer(PLAZA);
  link.receive(redirect(at("b")));

  expect(link.answer(PLAZA)).toBe(first);
  link.receive(w.welcome(7, GUEST, "first", 1));
  link.receive(w.READY, w.result(1, 0, 0, w.sint(42)));
  client.update();
  expect(await sent).toBe(42);
});

test.each([
  ["wss://test/plaza/lobby", at("b"), "unavailable"],
  ["ws://test/plaza/lobby", "ws://user@b/plaza/", "malformed"],
  ["ws://test/plaza/lobby", "ws://b:99999/plaza/", "malformed"],
  ["ws://test/plaza/lobby", "file:///plaza/", "malformed"],
])("a client of %s does not go to %s", async (url, node, reason) => {
  const link = new Link({}, url);
  link.receive(w.schema(PLAZA));
  link.receive(redirect(node));

  await expect(link.joined).rejects.toMatchObject({ reason });
  expect(link.dialled).toHaveLength(1);
});
