// Every player's page has these, so any of them can be the host. Each rule runs wherever its entity's owner is.

import { click, regrow } from "./clicks.js";
import { chooseStroll, stroll } from "./islanders.js";
import { settle } from "./settling.js";
import { coast, paint, recolour } from "./vehicles.js";

/** @type {import("/sameworld/index.js").Rules} */
export const rules = {
  commands: {
    Click: click,
    Recolour: recolour,
    Paint: paint,
    SetSky: (tx, _player, { colour }) => tx.setSingleton("Sky", { ...tx.singleton("Sky"), colour }),
    SetLight: (tx, _player, { light }) => tx.setSingleton("Sky", { ...tx.singleton("Sky"), light }),
  },
  timers: { Regrow: regrow, Rest: chooseStroll },
  systems: [
    { name: "settle", each: "Island", everyTicks: 1, run: settle },
    { name: "stroll", each: "Stroll", everyTicks: 3, run: stroll },
    { name: "coast", each: "Momentum", everyTicks: 1, run: coast },
  ],
};
