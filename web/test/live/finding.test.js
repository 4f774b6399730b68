import { expect, onTestFinished, test } from "vitest";
import { join, listRooms } from "../../src/index.js";
import { useBrowser } from "../support/browser.js";
import { eventually } from "../support/programs.js";
import { games } from "../support/shared-servers.js";

const openWindow = useBrowser();
const duels = `ws://${games.host}/duels`;

async function enter(options) {
  const client = await join(duels, options);
  onTestFinished(() => client.close());
  return client;
}

test("a rush fills rooms, which are listed with their metadata as text", async () => {
  const match = JSON.parse('{ "__proto__": "<b>城</b>" }');
  const clients = await Promise.all(Array.from({ length: 5 }, () => enter({ match })));

  const rooms = await eventually(async () => {
    const { rooms, total } = await listRooms(duels, { match });
    expect([total, rooms.map((room) => room.players)]).toEqual([3, [1, 2, 2]]);
    return rooms;
  });

  expect(new Set(rooms.map((room) => room.name))).toEqual(new Set(clients.map((client) => client.room)));
  expect(rooms[0]).toMatchObject({ capacity: 2, spectators: 0, locked: false });
  expect(Object.entries(rooms[0].metadata)).toEqual([["__proto__", "<b>城</b>"]]);
  expect(clients[0].code).toBeUndefined();
});

test("a page of another origin finds a private room by its code, and not in the list", async () => {
  const ann = await enter({ createPrivate: true });
  const otherOrigin = new URL(`http://localhost:${games.port}/`);
  const page = await (await openWindow(otherOrigin)).newPage();
  await page.goto("/health");

  const seen = await page.evaluate(`(async () => {
    const { join, listRooms } = await import("/sameworld/index.js");
    const { room, code } = await join("${duels}", { code: "${ann.code.toLowerCase()}" });
    return { room, code, listed: (await listRooms("${duels}")).rooms.map((each) => each.name) };
  })()`);

  expect(seen).toMatchObject({ room: ann.room, code: ann.code });
  expect(seen.listed).not.toContain(ann.room);
});

test("a wrong code, or the wrong sort of address, is explained", async () => {
  await expect(enter({ code: "2222 2222" })).rejects.toMatchObject({ reason: "not-found" });
  await expect(listRooms(`${duels}/lobby`)).rejects.toThrow("leave the room out");
});
