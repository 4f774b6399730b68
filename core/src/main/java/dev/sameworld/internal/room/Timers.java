package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.grid.ChunkMissing;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;

/** Fires a room's timers. */
final class Timers {
    private final Room room;

    Timers(Room room) {
        this.room = room;
    }

    /** A timer is taken off first, on its own, so that one whose handler throws does not fire on every tick. */
    void fire() {
        WorldState world = room.world;
        for (WorldState.Due due : world.timersDueBefore(world.tick() + 1)) {
            boolean stillDue = Long.valueOf(due.tick())
                    .equals(world.read(due.id(), due.timer().due()));
            if (!stillDue
                    || (due.timer().writtenByOwner()
                            && !world.ownership(due.id()).onServer())) {
                continue;
            }
            Entity entity = new Entity(due.id());
            ValueType type = due.timer().value();
            Object timer = requireNonNull(world.read(due.id(), due.timer()));
            String label = "timer " + type.name();
            room.rules.run(label, tx -> tx.cancel(entity, due.timer()));
            GameBuilder.TimerHandler<Object> handler = room.game.rules().timers.get(type.javaClass());
            if (handler != null
                    && room.rules.runRepeating(label, 1, tx -> handler.fire(tx, entity, type.lend(timer)))
                            instanceof ChunkMissing) {
                room.rules.run(label, tx -> tx.schedule(entity, timer, Duration.ZERO));
            }
        }
    }
}
