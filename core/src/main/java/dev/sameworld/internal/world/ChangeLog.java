package dev.sameworld.internal.world;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.internal.game.ComponentType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A diff: each write, with the value that it replaced. */
public final class ChangeLog implements Diff {
    public record Change(
            long id,
            ComponentType type,
            @Nullable Object before,
            @Nullable Object after) {
        public <T> void visitIf(ComponentType wanted, Class<T> javaClass, Visitor<T> visitor) {
            if (type == wanted) {
                visitor.visit(new Entity(id), lend(javaClass, before), lend(javaClass, after));
            }
        }

        private <T> @Nullable T lend(Class<T> javaClass, @Nullable Object value) {
            return value == null ? null : javaClass.cast(type.value().lend(value));
        }
    }

    private final WorldState world;
    private final List<Change> changes = new ArrayList<>();

    public ChangeLog(WorldState world) {
        this.world = world;
    }

    /** Writes straight to the world, so that later reads and queries see it. Null removes. */
    public void write(long id, ComponentType type, @Nullable Object value) {
        Object before = world.write(id, type, value);
        boolean same = (before != null && value != null && type.replicated())
                ? type.value().form().same(before, value)
                : Objects.equals(before, value);
        if (!same) {
            changes.add(new Change(id, type, before, value));
        }
    }

    public void despawn(long id) {
        for (ComponentType type : world.components().all()) {
            if (world.read(id, type) != null) {
                write(id, type, null);
            }
        }
    }

    public void rollBack() {
        for (int i = changes.size() - 1; i >= 0; i--) {
            Change change = changes.get(i);
            world.write(change.id(), change.type(), change.before());
        }
        changes.clear();
    }

    public List<Change> changes() {
        return changes;
    }

    @Override
    public <T> void each(Class<T> type, Visitor<T> visitor) {
        ComponentType wanted = world.components().of(type);
        changes.forEach(change -> change.visitIf(wanted, type, visitor));
    }
}
