package dev.sameworld.server;

import dev.sameworld.Audience;
import dev.sameworld.Game;
import dev.sameworld.Range;
import dev.sameworld.Request;
import dev.sameworld.Step;

/** A saved game with something for each thing that an operator can do. */
final class Keep {
    record Spot(@Step(0.1) float x, @Step(0.1) float y) {}

    record Name(String text) {}

    record Purse(@Range(min = 0, max = 100) int coins) {}

    record Earn(@Range(min = 1, max = 100) int coins) implements Request<Integer> {}

    static final Game GAME = Game.named("keep")
            .tickRate(100)
            .saved()
            .component(Spot.class, c -> c.location().visibleWithin(50))
            .component(Name.class)
            .component(Purse.class, c -> c.audience(Audience.HOLDER))
            .map("hall", tx -> {})
            .map("cellar", tx -> tx.spawn(new Name("barrel"), new Spot(1, 1)))
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, new Spot(0, 0), new Name("squire"), new Purse(0)))
            .onArrive((tx, player, carried) -> {})
            .request(Earn.class, Integer.class, (tx, player, earn) -> {
                int coins = tx.get(tx.avatar(player), Purse.class).coins() + earn.coins();
                tx.require(coins != 13, "that is unlucky");
                tx.set(tx.avatar(player), new Purse(coins));
                return coins;
            })
            .build();

    private Keep() {}
}
