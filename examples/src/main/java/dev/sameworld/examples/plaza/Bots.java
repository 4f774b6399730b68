package dev.sameworld.examples.plaza;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.plaza.Plaza.Bot;
import dev.sameworld.examples.plaza.Plaza.Colour;
import dev.sameworld.examples.plaza.Plaza.Facing;
import dev.sameworld.examples.plaza.Plaza.Grounds;
import dev.sameworld.examples.plaza.Plaza.Name;
import dev.sameworld.examples.plaza.Plaza.Position;
import java.util.List;

/** Walkers that stroll from one random spot to the next. */
final class Bots {
    static final double METRES_PER_SECOND = 1.5;
    private static final double RADIANS_PER_SECOND = 2;

    /** Wider than a bot's turning circle, or it could orbit its goal for ever. */
    private static final double NEAR_ENOUGH = 2 * METRES_PER_SECOND / RADIANS_PER_SECOND;

    /** Where a bot is going. It is in the world, so it rolls back with the rest, but no client is sent it. */
    record Errand(Position goal) {}

    private Bots() {}

    /** A saved room opens with the bots that it had, which may be more or fewer than are asked for now. */
    static void bringTo(Tx tx, int count) {
        List<Entity> bots = tx.entities(Bot.class);
        bots.stream().skip(count).forEach(tx::despawn);
        for (int number = bots.size() + 1; number <= count; number++) {
            tx.spawn(
                    new Bot(),
                    new Name("Bot " + number),
                    new Colour(tx.random().nextInt(360)),
                    anywhere(tx),
                    new Facing((float) anyAngle(tx)),
                    new Errand(anywhere(tx)));
        }
    }

    static void wander(Tx tx) {
        tx.each(Position.class, Errand.class, (bot, at, errand) -> {
            double dx = errand.goal().x() - at.x();
            double dy = errand.goal().y() - at.y();
            if (Math.hypot(dx, dy) < NEAR_ENOUGH || fountainBlocks(tx, at, dx, dy)) {
                tx.set(bot, new Errand(anywhere(tx)));
            }
            Walking.step(tx, bot, turnTowards(tx, bot, Math.atan2(dy, dx)), METRES_PER_SECOND);
        });
    }

    /** A bot that walked on into the fountain would stand there for many seconds before it slid round. */
    private static boolean fountainBlocks(Tx tx, Position at, double dx, double dy) {
        double gap = Math.hypot(at.x(), at.y()) - tx.singleton(Grounds.class).fountainRadius();
        return gap < 2 * Walking.GIRTH && at.x() * dx + at.y() * dy < 0;
    }

    /** Turns the shorter way, a little each tick, so that paths curve. */
    private static double turnTowards(Tx tx, Entity bot, double wanted) {
        double heading = tx.get(bot, Facing.class).angle();
        double turn = Math.IEEEremainder(wanted - heading, 2 * Math.PI);
        double most = RADIANS_PER_SECOND * tx.seconds();
        return Math.IEEEremainder(heading + Math.max(-most, Math.min(most, turn)), 2 * Math.PI);
    }

    private static Position anywhere(Tx tx) {
        Grounds grounds = tx.singleton(Grounds.class);
        return Walking.around(anyAngle(tx), tx.random().nextDouble(grounds.fountainRadius() + 1, grounds.radius() - 1));
    }

    private static double anyAngle(Tx tx) {
        return tx.random().nextDouble(2 * Math.PI);
    }
}
