import { joined } from "./link.js";
import { BEAT, blob, byte, bytesOf, entity, ids, list, sgamma, sint, T, uint, whole } from "./wire.js";

export const [ME, OTHER] = [7, 8];
export const [BALL, SECOND, STONE] = [2, 3, 4];
export const [COUNT, TOY, FIXED, FUSE, DUE, OWNER, PLAYERS, SPOT, WEED] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const [WRITTEN, SPAWNED, SPAWNED_BY_HOST, GIVEN, KIND] = [4, 8, 16, 32, 64];
const SAFE = T.long(0, 2 ** 53 - 1);

/** A game of owners, at 20 ticks a second. */
export const YARD = {
  components: [
    ["Count", T.record({ n: T.int() }), { flags: WRITTEN }],
    ["Toy", T.record({}), { flags: SPAWNED + GIVEN + KIND }],
    ["Fixed", T.record({})],
    ["Fuse", T.record({}), { flags: WRITTEN }],
    ["Fuse$due", SAFE, { flags: WRITTEN }],
    ["$owner", T.record({ player: T.player, host: T.bool, epoch: SAFE, maker: T.player })],
    ["$players", T.record({ players: T.list(T.player), dropped: T.list(T.player) })],
    ["Spot", T.record({ x: T.double() }), { smoothed: true, flags: WRITTEN }],
    ["Weed", T.record({}), { flags: SPAWNED_BY_HOST + KIND }],
    ["$avatar", T.player],
    ["$holder", T.player],
  ],
  commands: [
    ["Add", T.record({ n: T.int() }), T.int(0, 99)],
    ["Guess", T.record({})],
  ],
  inputs: [["Push", T.record({ n: T.int(), tap: T.bool }, ["tap"])]],
  events: [
    ["Ping", T.record({})],
    ["Decree", T.record({})],
  ],
  predicted: ["Guess"],
  emitted: ["Ping"],
};

export const count = (id, n) => entity(id, whole(COUNT, sint(n)));
export const owned = (id, player, epoch = 0, host = false) =>
  entity(id, whole(OWNER, uint(player) + byte(+host) + sint(epoch) + uint(0)));
export const hostedBy = (player, epoch, ...entities) => [1, ...entities].map((id) => owned(id, player, epoch, true));
export const attending = (players, dropped = []) =>
  entity(1, whole(PLAYERS, list(players.map(uint)) + list(dropped.map(uint))));

// The parts of a PROPOSAL.
export const entry = (id, { action = 0, epoch = 0, to } = {}, ...changes) =>
  uint(id) +
  uint(action + (to === undefined ? 0 : 4)) +
  uint(epoch) +
  (to === undefined ? "" : uint(to)) +
  list(changes);
export const put = (component, value = "") => uint(4 * component + 1) + blob(bytesOf(value));
export const added = (n) => uint(4 * COUNT + 2) + blob(bytesOf(sgamma(n)));
export const group = (entries, { events = [], call = 0, answer = "" } = {}) =>
  list(entries) + list(events) + uint(call) + (call ? blob(bytesOf(answer)) : "");

export const add = (tx, id, more) => tx.update(id, "Count", ({ n }) => ({ n: n + more })).n;

/** The player owns the ball and the second toy, and the server the stone. Each counts 0. */
export async function inYard(join = {}, ...more) {
  const toys = [BALL, SECOND].flatMap((id) => [entity(id, whole(TOY, "")), count(id, 0), owned(id, ME)]);
  const { link, client } = await joined({ ...YARD, join }, ...toys, count(STONE, 0), ids(100, 2), ...more);
  // Pings would only be in the way of what the tests compare.
  link.journey.delivery.seat.clock.nextPingMs = Infinity;
  return {
    link,
    client,
    n: (id) => client.world.get(id, "Count")?.n,
    /** Plays frames, and returns what was sent, less any BEAT at its start. */
    play(frames = 1, frameMs = 50) {
      for (let i = 0; i < frames; i++) {
        client.update();
        link.pass(frameMs);
      }
      return link
        .take()
        .map((message) => (message.startsWith(BEAT) ? message.slice(8) : message))
        .filter(Boolean);
    },
  };
}
