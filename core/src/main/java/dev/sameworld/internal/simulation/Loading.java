package dev.sameworld.internal.simulation;

import dev.sameworld.Entity;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.List;

/** Fills a client's replica from the pieces of its snapshot, and checks that they come to what was announced. */
final class Loading {
    private final Plan plan;
    private final WorldState world;
    private final long expected;
    private long loaded;

    Loading(Plan plan, WorldState world, long expected) {
        this.plan = plan;
        this.world = world;
        this.expected = expected;
    }

    ChangeLog read(BitReader piece) {
        List<Values.Value> values = Values.read(piece, plan);
        loaded += values.size();
        if (loaded > expected) {
            throw Note.SNAPSHOT.unexpected();
        }
        ChangeLog log = new ChangeLog(world);
        Values.apply(values, log);
        return log;
    }

    double fraction() {
        return (double) loaded / expected;
    }

    void requireWhole() {
        if (loaded != expected || world.read(Entity.WORLD.id(), world.components().steps) == null) {
            throw Note.LOADED.unexpected();
        }
    }
}
