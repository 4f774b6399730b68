package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.ChangeLog;

/** One component of one entity. */
record Cell(long id, ComponentType type) {
    static Cell of(ChangeLog.Change change) {
        return new Cell(change.id(), change.type());
    }
}
