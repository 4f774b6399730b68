// The servers that all live tests share. A test keeps to rooms that no other names, and does not stop or reconfigure them.

import { inject } from "vitest";
import { servedAt } from "./programs.js";

const { demoHost, gamesHost } = inject("staged");

/** `sameworld demo`, with these bots in each plaza. */
export const demo = servedAt(new URL(`http://${demoHost}/`));
export const BOTS = ["Bot 1", "Bot 2"];

/** The address of Games.java. */
export const games = new URL(`http://${gamesHost}/`);
