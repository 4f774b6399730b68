/** The rules of Pasture.java. */
export const rules = {
  commands: {
    Click(tx, _player, { bush }) {
      const { clicks } = tx.update(bush, "Bush", (was) => ({ clicks: was.clicks + 1 }));
      tx.emit("Rustle", { clicks });
      return clicks;
    },
    Kick(tx, _player, { ball, dx }) {
      tx.require(dx !== 0, "a miss");
      tx.update(ball, "Position", ({ x, y }) => ({ x: x + dx, y }));
    },
  },
  timers: { Pop: (tx, ball) => tx.despawn(ball) },
  systems: [
    {
      name: "sow",
      each: "Sown",
      run(tx) {
        if (tx.singleton("Sown").done) return;
        tx.spawn({ Bush: { clicks: 0 } });
        tx.spawn({ Sheep: {}, Position: { x: 0, y: 0 } });
        tx.setSingleton("Sown", { done: true });
      },
    },
    {
      name: "graze",
      each: "Sheep",
      everyTicks: 2,
      run: (tx, sheep) => tx.update(sheep, "Position", ({ x, y }) => ({ x: x + tx.seconds, y })),
    },
  ],
};
