import { sint, T, text, uint, whole } from "./wire.js";

export const [POSITION, NAME, AVATAR, HOLDER, ZONE, JUMPS, FUSE, ITEMS] = [0, 1, 2, 3, 4, 5, 6, 7];

/** A small game at 20 ticks a second. */
export const PLAZA = {
  components: [
    ["Position", T.record({ x: T.float(0.01), y: T.float(0.01) }), { smoothed: true }],
    ["Name", T.record({ text: T.string() })],
    ["$avatar", T.player],
    ["$holder", T.player],
    ["$zone", T.string()],
    ["$jumps", T.int()],
    ["Fuse$due", T.long(0, 2 ** 53 - 1)],
    ["Items", T.list(T.int())],
  ],
  location: ["Position", "x", "y"],
  commands: [
    ["Rename", T.record({ text: T.string() }), T.int()],
    ["Wave", T.record({})],
  ],
  inputs: [
    ["Walk", T.record({ dx: T.int(-1, 1), jump: T.bool }, ["jump"])],
    ["Stance", T.enum("STAND", "SIT")],
  ],
  events: [["Chat", T.string()]],
  refusals: [["Taken", T.record({ by: T.player })]],
};

/** A whole Position with no motion, in hundredths. */
export const at = (x, y) => whole(POSITION, sint(x) + sint(y), uint(0) + sint(0) + sint(0));
export const named = (name) => whole(NAME, text(name));
