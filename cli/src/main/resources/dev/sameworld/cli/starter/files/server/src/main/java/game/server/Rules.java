package game.server;

import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import game.Shared;
import game.Shared.Collect;
import game.Shared.Gem;
import game.Shared.Position;
import game.Shared.Score;
import game.Shared.Walk;

/** Each rule is a transaction: if it throws, nothing that it wrote remains. */
final class Rules {
    static final int GEMS = 8;
    static final double SPEED = 160;
    static final double REACH = 40;

    static final Game GAME = Shared.GAME.toBuilder()
            .onCreate(tx -> {
                for (int i = 0; i < GEMS; i++) {
                    tx.spawn(new Gem(), anywhere(tx));
                }
            })
            .onFirstJoin((tx, player) -> tx.spawnAvatar(player, anywhere(tx), new Score(0)))
            .input(Walk.class, Rules::walk)
            .command(Collect.class, Rules::collect)
            .build();

    private Rules() {}

    private static void walk(Tx tx, Player player, Walk walk) {
        double stride = SPEED * tx.seconds();
        tx.update(
                tx.avatar(player),
                Position.class,
                at -> new Position(inside(at.x() + walk.dx() * stride), inside(at.y() + walk.dy() * stride)));
    }

    private static void collect(Tx tx, Player player, Collect collect) {
        Entity avatar = tx.avatar(player);
        // A client can send anything, so the rule checks.
        tx.requireVisible(player, collect.gem(), Gem.class);
        tx.requireInReach(avatar, collect.gem(), REACH);
        tx.update(avatar, Score.class, score -> new Score(score.gems() + 1));
        tx.despawn(collect.gem());
        tx.spawn(new Gem(), anywhere(tx));
    }

    private static Position anywhere(Tx tx) {
        return new Position(tx.random().nextInt(Shared.SIDE), tx.random().nextInt(Shared.SIDE));
    }

    private static double inside(double coordinate) {
        return Math.max(0, Math.min(Shared.SIDE, coordinate));
    }
}
