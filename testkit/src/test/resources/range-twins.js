// The twins of TwinsTest's game. Its tests spoil them, one at a time.

import { Refusal } from "/sameworld/index.js";

export const twins = {
  Walk(tx, player, { dx, toss }) {
    const at = tx.update(tx.avatar(player), "Position", ({ x, y }) => ({ x: x + dx * 4.321 * tx.seconds, y }));
    if (toss) tx.spawn({ Flag: { text: "tossed" }, Position: at });
  },

  Plant(tx, player, { text }) {
    const avatar = tx.avatar(player);
    if (tx.get(avatar, "Purse").coins === 0) throw new Refusal("no coins");
    tx.update(avatar, "Purse", ({ coins }) => ({ coins: coins - 1 }));
    tx.spawn({ Flag: { text }, Position: tx.get(avatar, "Position") });
  },

  Relabel(tx, player, { flag, text }) {
    tx.requireVisible(player, flag, "Flag");
    tx.set(flag, "Flag", { text });
  },

  Blink: (tx, player, { x }) => tx.teleport(tx.avatar(player), { Position: { x, y: 0 } }),

  Shoot(tx, player, { target, heading }) {
    const avatar = tx.avatar(player);
    tx.requireCooldown(avatar, "Reloading", {}, 220);
    const seen = tx.seenBy(player).place(target);
    tx.requireInReach(avatar, seen, 50);
    tx.set(target, "Wound", {
      x: seen.x / 3,
      heading: heading - 400,
      near: tx.near(tx.place(avatar), 10, "Flag"),
      counts: { z: tx.tick, a: tx.entities().length },
    });
    tx.setSingleton("Shots", { count: tx.singleton("Shots").count + 1n });
  },

  Retire(tx, player, { flag }) {
    const avatar = tx.avatar(player);
    tx.each("Flag", (entity) => tx.despawn(entity + 1));
    tx.cancel(avatar, "Reloading");
    tx.remove(avatar, "Purse");
    tx.setZone(flag, "attic");
    tx.setHolder(flag, player);
    tx.setHolder(avatar, 0);
    tx.spawnAvatar(player, { Position: { x: 1, y: 2 } });
  },
};
