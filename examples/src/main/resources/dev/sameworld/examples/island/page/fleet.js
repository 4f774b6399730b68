// The seven vehicles, as stacks of rounded boxes. Their 43 parts are the 43 colours that players can change.

/**
 * Its middle (x is forward), length, width and rounding. One that is off the centre line has a twin on the other side.
 * @typedef {[x: number, y: number, length: number, width: number, rounding: number]} Box
 */
/** @typedef {{ name: string, rgb: number, from: number, to: number, boxes: Box[], round?: boolean }} Part */
/**
 * @typedef {object} Model
 * @property {string} name
 * @property {number} topSpeed
 * @property {boolean} [floats]
 * @property {[x: number, height: number]} seat
 * @property {Part[]} parts the texture goes on top of the first
 */

/** @type {(name: string, rgb: number, from: number, to: number, ...boxes: Box[]) => Part} */
const part = (name, rgb, from, to, ...boxes) => ({ name, rgb, from, to, boxes });

/** @type {typeof part} */
const wheels = (...description) => ({ ...part(...description), round: true });

const [TYRE, GLASS, CREAM, STEEL, LAMP] = [0x3d405b, 0xbfe9f5, 0xfff4dc, 0xaab4c4, 0xffe27a];

/** @type {Model[]} */
export const FLEET = [
  {
    name: "Roadster",
    topSpeed: 36,
    seat: [-1.3, 1],
    parts: [
      part("Bonnet", 0xef5d5d, 0.4, 1.6, [1.5, 0, 3, 2.8, 0.8]),
      part("Body", 0xd94848, 0.4, 1.2, [-1.2, 0, 3.6, 3, 0.7]),
      wheels("Wheels", TYRE, 0, 1, [1.8, 1.5, 1.4, 0.7, 0.3], [-1.8, 1.6, 1.4, 0.7, 0.3]),
      part("Screen", GLASS, 1.2, 2.2, [-0.1, 0, 0.25, 2.5, 0.1]),
      part("Spoiler", CREAM, 1.2, 2, [-2.8, 0, 0.6, 3.2, 0.2]),
      part("Lamps", LAMP, 0.8, 1.2, [2.9, 0.8, 0.4, 0.7, 0.2]),
    ],
  },
  {
    name: "Pickup",
    topSpeed: 27,
    seat: [0.6, 1.2],
    parts: [
      part("Load", 0xe9c58b, 1.4, 2.2, [-1.8, 0, 2.8, 2.8, 0.2]),
      part("Body", 0x4d9de0, 0.6, 1.4, [0, 0, 6.8, 3.2, 0.5]),
      part("Bonnet", 0x74b8ee, 1.4, 1.8, [2.5, 0, 1.6, 2.8, 0.5]),
      wheels("Wheels", TYRE, 0, 1.2, [2.1, 1.6, 1.5, 0.7, 0.3], [-2.1, 1.6, 1.5, 0.7, 0.3]),
      part("Screen", GLASS, 1.4, 2.6, [1.6, 0, 0.25, 2.8, 0.1]),
      part("Lamps", LAMP, 1, 1.4, [3.3, 1, 0.4, 0.7, 0.2]),
    ],
  },
  {
    name: "Tractor",
    topSpeed: 20,
    seat: [-1.4, 1.6],
    parts: [
      part("Bonnet", 0x58b368, 0.8, 2.2, [1.2, 0, 2.6, 2.4, 0.4]),
      part("Frame", 0x3c8a4e, 0.6, 1.6, [-1.2, 0, 2.6, 2.4, 0.3]),
      wheels("Big wheels", TYRE, 0, 2.2, [-1.3, 1.7, 2.4, 0.9, 0.4]),
      wheels("Small wheels", TYRE, 0, 1, [1.8, 1.4, 1.2, 0.6, 0.3]),
      wheels("Hubs", 0xffc93c, 0.6, 1.6, [-1.3, 2.1, 1, 0.3, 0.1]),
      part("Grille", STEEL, 1, 1.8, [2.5, 0, 0.3, 1.6, 0.1]),
    ],
  },
  {
    name: "Hovercraft",
    topSpeed: 30,
    floats: true,
    seat: [-1.1, 1],
    parts: [
      part("Deck", 0xfff4dc, 0.8, 1.4, [1.4, 0, 2.8, 2.8, 1]),
      part("Skirt", TYRE, 0, 0.6, [0, 0, 7, 4.4, 2]),
      part("Hull", 0xff9f45, 0.6, 1, [0, 0, 6.4, 3.8, 1.7]),
      part("Screen", GLASS, 1, 2, [-0.1, 0, 0.25, 2.2, 0.1]),
      part("Fan", STEEL, 1, 2.8, [-2.4, 0, 0.5, 2.2, 0.25]),
      part("Fins", 0xef5d5d, 1, 2.4, [-2.9, 0.9, 1, 0.2, 0.1]),
      part("Floats", 0xffc93c, 1, 1.4, [-1, 1.5, 1.8, 0.5, 0.25]),
    ],
  },
  {
    name: "Ice cart",
    topSpeed: 22,
    seat: [1.1, 1],
    parts: [
      part("Lid", 0xffe3ee, 2.4, 2.8, [-1.4, 0, 3.2, 3.2, 0.5]),
      part("Freezer", 0xf78fb3, 0.8, 2.4, [-1.4, 0, 3, 3, 0.4]),
      part("Frame", 0x7ed6c8, 0.4, 1, [1.1, 0, 3, 1.8, 0.8]),
      wheels("Wheels", TYRE, 0, 1.2, [-1.5, 1.6, 1.4, 0.5, 0.25], [2.6, 0, 1.2, 0.5, 0.25]),
      part("Shield", CREAM, 1, 2, [2.1, 0, 0.3, 1.6, 0.15]),
      part("Stripe", CREAM, 1.6, 2, [-1.4, 0, 3.1, 3.1, 0.4]),
    ],
  },
  {
    name: "Kart",
    topSpeed: 33,
    seat: [-1, 0.6],
    parts: [
      part("Nose", 0xffc93c, 0.4, 1, [1.1, 0, 2.2, 2.2, 0.6]),
      part("Frame", 0x8367c7, 0.2, 0.6, [-0.3, 0, 4.2, 2.4, 0.4]),
      wheels("Wheels", TYRE, 0, 0.8, [1.3, 1.5, 1, 0.7, 0.3], [-1.5, 1.5, 1.2, 0.9, 0.3]),
      part("Seat", 0xef5d5d, 0.6, 1.8, [-1.8, 0, 0.4, 1.5, 0.2]),
      part("Engine", STEEL, 0.6, 1.2, [-2.4, 0, 0.8, 1.2, 0.2]),
      part("Bumper", 0x8367c7, 0.2, 0.6, [2.4, 0, 0.4, 3, 0.2]),
    ],
  },
  {
    name: "Steam wagon",
    topSpeed: 24,
    seat: [0, 1.2],
    parts: [
      part("Tender", 0x2fa7a0, 1.2, 2, [-2.1, 0, 2.6, 2.8, 0.3]),
      part("Frame", 0xb5533c, 0.6, 1.2, [0, 0, 7, 3, 0.3]),
      part("Boiler", 0x24807b, 1.2, 2.4, [2.1, 0, 2.4, 1.9, 0.8]),
      part("Funnel", 0xe6b04a, 2.4, 3.6, [2.5, 0, 0.8, 0.8, 0.4]),
      wheels("Wheels", TYRE, 0, 1, [2.3, 1.5, 1.2, 0.5, 0.25], [0, 1.5, 1.2, 0.5, 0.25], [-2.3, 1.5, 1.2, 0.5, 0.25]),
      part("Lamp", LAMP, 1.4, 2, [3.4, 0, 0.4, 0.8, 0.2]),
    ],
  },
];
