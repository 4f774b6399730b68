package dev.sameworld.examples.survival.server;

import dev.sameworld.Tx;
import dev.sameworld.examples.survival.Land.Footprint;
import dev.sameworld.examples.survival.Land.Height;
import dev.sameworld.examples.survival.Land.Pickup;
import dev.sameworld.examples.survival.Land.Position;
import dev.sameworld.examples.survival.Land.Valley;
import java.time.Duration;
import java.util.List;

/** Things that lie on the ground. */
final class Pickups {
    static final int IN_THE_VALLEY = 90;
    static final Duration ROTS_AFTER = Duration.ofMinutes(3);

    private static final List<String> WINDFALL = List.of("wood", "stone", "berries");

    /** The timer after which what an animal left is gone. */
    record Rotting() {}

    private Pickups() {}

    static void replenish(Tx tx) {
        double edge = tx.singleton(Valley.class).radius();
        for (int count = tx.entities(Pickup.class).size(); count < IN_THE_VALLEY; count++) {
            Pickup pickup = new Pickup(
                    WINDFALL.get(tx.random().nextInt(WINDFALL.size())),
                    tx.random().nextInt(1, 3));
            Landscape.scatter(tx, Landscape.MIDDLE, 0, edge, new Footprint(0.25, Height.FLAT), pickup);
        }
    }

    static void drop(Tx tx, Position at, Pickup pickup) {
        tx.schedule(tx.spawn(at, pickup), new Rotting(), ROTS_AFTER);
    }
}
