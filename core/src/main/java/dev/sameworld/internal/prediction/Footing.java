package dev.sameworld.internal.prediction;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.ChangeLog;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where the layered world is not what the room will judge an owner's next write by. It is worked out anew with the layers. */
public final class Footing {
    private final Set<Long> doomed = new HashSet<>();
    private final Map<Cell, Optional<Object>> underPredictions = new HashMap<>();

    Footing() {}

    void clear() {
        doomed.clear();
        underPredictions.clear();
    }

    /** A group that wrote the entity is going to be dropped, and the room will then raise the entity's epoch. */
    public void doom(long id) {
        doomed.add(id);
    }

    public boolean doomed(long id) {
        return doomed.contains(id);
    }

    void predicted(ChangeLog.Change change) {
        underPredictions.putIfAbsent(Cell.of(change), Optional.ofNullable(change.before()));
    }

    public void written(long id, ComponentType type) {
        underPredictions.remove(new Cell(id, type));
    }

    /** If the room makes a predicted change too, it drops the write. So a patch is only ever read against a world without it. */
    public @Nullable Object base(long id, ComponentType type, @Nullable Object shown) {
        return underPredictions
                .getOrDefault(new Cell(id, type), Optional.ofNullable(shown))
                .orElse(null);
    }
}
