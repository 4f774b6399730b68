// The JavaScript client's limits in time, each a millisecond or a step to either side, in virtual time.

import { expect, test } from "vitest";
import { closes, edge, hear, throws, unlessRefused } from "./support/edges.js";
import { diary, GUEST, joined, Link } from "./support/link.js";
import { inMeadow } from "./support/meadow.js";
import { PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

const RIGHT = { dx: 1 };

const STAGES = [w.schema(PLAZA), w.welcome(7, GUEST), w.entity(2), w.READY];

for (const [stage, what] of ["the schema", "the welcome", "the first entity", "the rest of the view"].entries()) {
  edge(`a join's wait for ${what}`, 9999, closes("timed-out", "no progress"), async (ms) => {
    const link = new Link();
    for (const [i, message] of STAGES.entries()) {
      link.pass(i === stage ? ms : 9000);
      await hear(link, message);
    }
    expect((await link.joined).connected).toBe(true);
  });
}

edge("how long a server may be away", 120_000, closes("connection-lost", "refused"), async (ms) => {
  const { link, client } = await joined(PLAZA);
  const backMs = link.nowMs + ms;
  while (link.nowMs < backMs) {
    link.session.lost("refused");
    await hear(link);
    link.awaitDial();
  }
  link.answer(PLAZA);
  await hear(link, w.welcome(7, GUEST), w.READY);
  expect(client.connected).toBe(true);
});

edge("a command's wait for its result", 9999, throws("no result in time", "UnknownOutcome"), async (ms) => {
  const { link, client } = await joined(PLAZA);
  const sent = client.send("Rename", {});
  link.pass(ms);
  link.receive(w.result(1, 0, 0, w.sint(42)));
  expect(await unlessRefused(sent)).toBe(42);
});

test.each([
  [249, 250],
  [250, 251],
  [251, 251],
])("at 1,000 ticks a second, a frame %i ms after a step was due takes %i", async (lateMs, steps) => {
  let taken = 0;
  const { link, play } = await inMeadow({ game: { tickRate: 1000 }, twins: { Walk: () => taken++ } });
  play(1, 0, RIGHT);
  link.nowMs += 1 + lateMs;
  play(1, 0, RIGHT);
  expect(taken - 1).toBe(steps);
});

test.each([
  [15_000, 60_000],
  [31_000, 62_000],
])("with an idleTimeout of %i ms, a server may leave %i ms of steps unhandled", async (idleTimeoutMs, mostMs) => {
  const { link, client, play } = await inMeadow({ game: { idleTimeoutMs }, twins: { Walk() {} } });
  const lines = diary(client);
  for (let ms = 0; ms < mostMs; ms += 2000) {
    play(40, 50, RIGHT);
    link.receive();
  }
  expect(client.connected).toBe(true);
  play(1, 0, RIGHT);
  link.receive();
  client.update();
  expect(lines).toEqual(["drop timed-out"]);
});
