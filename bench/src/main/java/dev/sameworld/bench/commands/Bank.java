package dev.sameworld.bench.commands;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.World;

/** Each command adds one to its sender's account, which everyone in the room sees and which stays when they leave. */
final class Bank {
    record Balance(long coins) {}

    record Card(Entity account) {}

    record Deposit() {}

    static final Game UNSAVED = Game.named("bank")
            .component(Balance.class)
            .component(Card.class)
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Card(tx.spawn(new Balance(0)))))
            .command(
                    Deposit.class,
                    (tx, player, deposit) -> tx.update(
                            tx.get(tx.avatar(player), Card.class).account(),
                            Balance.class,
                            balance -> new Balance(balance.coins() + 1)))
            .build();

    static final Game SAVED = UNSAVED.toBuilder().saved(room -> true).build();

    private Bank() {}

    static long coinsIn(World world) {
        return world.entities(Balance.class).stream()
                .mapToLong(account -> world.get(account, Balance.class).coins())
                .sum();
    }
}
