package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.save.Bundle;
import dev.sameworld.internal.world.ChangeLog;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The storage of a room that is not saved. It keeps a group only for as long as a dropped player may come back. */
final class TemporaryStorage implements Storage {
    private record Kept(Bundle bundle, long untilTick) {}

    private final Room room;
    private final Map<String, Kept> groups = new LinkedHashMap<>();

    TemporaryStorage(Room room) {
        this.room = room;
    }

    @Override
    public void changed(long id, ComponentType column) {}

    @Override
    public void committed(ChangeLog.Change change) {}

    @Override
    public void whenSaved(Runnable then, Runnable ifNever) {
        then.run();
    }

    @Override
    public @Nullable String problem() {
        return null;
    }

    @Override
    public long idLimit() {
        return Long.MAX_VALUE;
    }

    @Override
    public void put(String group, @Nullable Bundle bundle) {
        groups.remove(group);
        if (bundle != null) {
            groups.put(
                    group, new Kept(bundle, room.world.tick() + room.ticks().covering(room.game.settings().dropGrace)));
        }
    }

    @Override
    public void fetch(String group, Consumer<@Nullable Bundle> then, Consumer<Disconnected> bounce) {
        Kept kept = groups.get(group);
        then.accept(kept == null ? null : kept.bundle());
    }

    @Override
    public void endTick() {
        for (Iterator<Kept> oldest = groups.values().iterator();
                oldest.hasNext() && oldest.next().untilTick() < room.world.tick(); ) {
            oldest.remove();
        }
    }

    @Override
    public long nextDueTick() {
        return groups.isEmpty()
                ? Long.MAX_VALUE
                : groups.values().iterator().next().untilTick();
    }

    @Override
    public void finish(Runnable then) {
        then.run();
    }

    @Override
    public void close() {}
}
