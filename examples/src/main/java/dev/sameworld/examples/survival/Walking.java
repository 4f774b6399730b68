package dev.sameworld.examples.survival;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Actions.Walk;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.People.Dead;
import dev.sameworld.examples.survival.People.Effort;
import dev.sameworld.examples.survival.People.Winded;

/** The predicted input. */
public final class Walking {
    public static final double WALK_METRES_PER_SECOND = 4;
    public static final double RUN_METRES_PER_SECOND = 6.5;
    private static final double RUN_STAMINA_PER_SECOND = 12;

    private Walking() {}

    static void walk(Tx tx, Player player, Walk walk) {
        Entity avatar = tx.avatar(player);
        double tilt = Ground.length(walk.dx(), walk.dy());
        if (tilt == 0 || tx.has(avatar, Dead.class)) {
            return;
        }
        boolean running = walk.run() && !tx.has(avatar, Winded.class);
        // Divided, so that a diagonal is no faster than a straight line.
        double stride = (running ? RUN_METRES_PER_SECOND : WALK_METRES_PER_SECOND) * tx.seconds() / Math.max(1, tilt);
        Position at = tx.get(avatar, Position.class);
        tx.set(avatar, Ground.stepTo(tx, new Position(at.x() + walk.dx() * stride, at.y() + walk.dy() * stride)));
        if (running) {
            Effort.add(tx, avatar, RUN_STAMINA_PER_SECOND * tx.seconds());
        }
    }
}
