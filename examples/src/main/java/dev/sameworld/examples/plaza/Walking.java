package dev.sameworld.examples.plaza;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.plaza.Plaza.Facing;
import dev.sameworld.examples.plaza.Plaza.Grounds;
import dev.sameworld.examples.plaza.Plaza.Position;

/** How players and bots move. */
final class Walking {
    /** Half the width of a body, in metres. */
    static final double GIRTH = 0.5;

    private Walking() {}

    /** Takes one tick's step, sliding along the fountain or the hedge if it meets one. */
    static void step(Tx tx, Entity walker, double heading, double metresPerSecond) {
        Position from = tx.get(walker, Position.class);
        double metres = metresPerSecond * tx.seconds();
        double x = from.x() + metres * Math.cos(heading);
        double y = from.y() + metres * Math.sin(heading);

        Grounds grounds = tx.singleton(Grounds.class);
        double radius =
                Math.max(grounds.fountainRadius() + GIRTH, Math.min(grounds.radius() - GIRTH, Math.hypot(x, y)));
        tx.set(walker, around(Math.atan2(y, x), radius));
        tx.set(walker, new Facing((float) heading));
    }

    /** The spot at this bearing and distance from the fountain. */
    static Position around(double bearing, double radius) {
        return new Position((float) (radius * Math.cos(bearing)), (float) (radius * Math.sin(bearing)));
    }
}
