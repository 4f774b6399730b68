package dev.sameworld.examples.plaza;

import dev.sameworld.Audience;
import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.plaza.Plaza.Away;
import dev.sameworld.examples.plaza.Plaza.Colour;
import dev.sameworld.examples.plaza.Plaza.Facing;
import dev.sameworld.examples.plaza.Plaza.Name;
import dev.sameworld.examples.plaza.Plaza.Position;
import dev.sameworld.examples.plaza.Plaza.Rename;
import dev.sameworld.examples.plaza.Plaza.Walk;

/** What only the server runs. */
public final class PlazaRules {
    /** The folder of the browser's page, among the resources next to this class. */
    public static final String PAGE = "page";

    static final double METRES_PER_SECOND = 4.5;

    private PlazaRules() {}

    /** The whole game, with this many bots in each room. */
    public static Game withBots(int count) {
        return Plaza.GAME.toBuilder()
                .saved()
                .component(Bots.Errand.class, c -> c.audience(Audience.NOBODY))
                .onOpen(tx -> Bots.bringTo(tx, count))
                .system("bots", Bots::wander)
                .onFirstJoin(PlazaRules::arrive)
                .onDrop((tx, player) -> tx.set(tx.avatar(player), new Away()))
                .onReturn((tx, player) -> tx.remove(tx.avatar(player), Away.class))
                .input(Walk.class, PlazaRules::walk)
                .command(Rename.class, (tx, player, rename) -> tx.set(tx.avatar(player), new Name(rename.text())))
                .build();
    }

    /** New players come in south of the fountain, and face it. One who returns has their avatar as they left it. */
    private static void arrive(Tx tx, Player player) {
        tx.spawnAvatar(
                player,
                new Position(tx.random().nextFloat(-5, 5), tx.random().nextFloat(4, 8)),
                new Facing((float) (1.5 * Math.PI)),
                new Name("Guest " + tx.random().nextInt(1000, 10_000)),
                new Colour(tx.random().nextInt(360)));
    }

    private static void walk(Tx tx, Player player, Walk walk) {
        // Capped, so that a diagonal is no faster than a straight line.
        double tilt = Math.min(1, Math.hypot(walk.dx(), walk.dy()));
        if (tilt > 0) {
            Walking.step(tx, tx.avatar(player), Math.atan2(walk.dy(), walk.dx()), tilt * METRES_PER_SECOND);
        }
    }
}
