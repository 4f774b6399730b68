import { joined } from "./link.js";
import { entity, f64, ids, sint, T, text, uint, whole } from "./wire.js";

export const PLAYER = 7;
export const AVATAR = 2;
export const [POSITION, EXACT, FLAG, PURSE, COOLING, DUE, IS_AVATAR, HOLDER] = [0, 1, 2, 3, 4, 5, 6, 7];
export const [PLANT, SAY] = [0, 1];

/** A game that predicts, at 20 ticks a second. A step of `Walk` is 1 long. */
export const MEADOW = {
  components: [
    ["Position", T.record({ x: T.double(0.5), y: T.double(0.5) }), { smoothed: true }],
    ["Position$exact", T.record({ x: T.double(), y: T.double() }), { smoothed: true }],
    ["Flag", T.record({ text: T.string(20) })],
    ["Purse", T.record({ coins: T.int(0, 9) })],
    ["Cooling", T.record({})],
    ["Cooling$due", T.long(0, 2 ** 53 - 1)],
    ["$avatar", T.player],
    ["$holder", T.player],
    ["$zone", T.string()],
    ["$jumps", T.int()],
    ["Look", T.record({ size: T.float(0.5), heading: T.angle(4), items: T.list(T.int()) })],
  ],
  location: ["Position", "x", "y"],
  commands: [
    ["Plant", T.record({ text: T.string() })],
    ["Say", T.record({ text: T.string() })],
  ],
  inputs: [["Walk", T.record({ dx: T.int(-1, 1), toss: T.bool }, ["toss"])]],
  predicted: ["Plant", "Walk"],
};

export const TWINS = {
  Walk(tx, player, { dx, toss }) {
    tx.update(tx.avatar(player), "Position", ({ x, y }) => ({ x: x + 20 * dx * tx.seconds, y }));
    if (toss) tx.spawn({ Flag: { text: "tossed" } });
  },
  Plant(tx, player, flag) {
    tx.require(tx.get(tx.avatar(player), "Purse").coins > 0, "no coins");
    tx.update(tx.avatar(player), "Purse", ({ coins }) => ({ coins: coins - 1 }));
    tx.spawn({ Flag: flag });
  },
};

export const rounded = (x) => whole(POSITION, sint(Math.round(2 * x)) + sint(0), uint(0) + sint(0) + sint(0));
export const exact = (x) => whole(EXACT, f64(x) + f64(0));
export const avatarAt = (x) => entity(AVATAR, rounded(x), exact(x));
export const purse = (coins) => entity(AVATAR, whole(PURSE, sint(coins)));
export const flag = (id, words) => entity(id, whole(FLAG, text(words)));

export const FIRST_VIEW = [
  avatarAt(0),
  entity(AVATAR, whole(PURSE, sint(2)), whole(IS_AVATAR, uint(PLAYER)), whole(HOLDER, uint(PLAYER))),
];

/** A player at 0, with two coins and the ids from 100. What `send` rejects with is ignored. */
export async function inMeadow({ twins = TWINS, game = {}, granted = 64 } = {}) {
  const { link, client } = await joined({ ...MEADOW, ...game }, ...FIRST_VIEW, ids(100, granted));
  for (const [name, twin] of Object.entries(twins)) client.predict(name, twin);
  client.update();
  const x = (world = client.world) => world.get(AVATAR, "Position").x;
  return {
    link,
    client,
    x,
    send: (name, words, options) => void client.send(name, { text: words }, options).catch(() => {}),
    /** Plays frames, giving the input in each if there is one, and returns where each drew the avatar. */
    play(frames, frameMs, walk) {
      return Array.from({ length: frames }, () => {
        if (walk) client.input("Walk", walk);
        client.update();
        const drawn = x();
        link.pass(frameMs);
        return drawn;
      });
    },
  };
}
