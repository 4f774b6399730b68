package dev.sameworld.fuzz;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A store in memory, for one server that nobody takes rooms from. */
final class Shelf implements Store {
    static final RoomKey PEN = new RoomKey("zoo", Guest.ROOM);

    private final Map<RoomKey, Map<Row.Key, Row>> saves = new HashMap<>();

    @Override
    public Reading read(RoomKey room, @Nullable String group) {
        List<Row> rows = saves.getOrDefault(room, Map.of()).values().stream()
                .filter(row -> group == null || row.key().group().equals(group))
                .toList();
        return new Reading(saves.containsKey(room), 0, rows);
    }

    @Override
    public Claim claim(RoomKey room) {
        return new Claim(1, 0);
    }

    @Override
    public boolean write(RoomKey room, long incarnation, Batch batch) {
        Map<Row.Key, Row> rows = saves.computeIfAbsent(room, key -> new LinkedHashMap<>());
        rows.keySet().removeIf(key -> batch.clear() || batch.droppedGroups().contains(key.group()));
        batch.deleted().forEach(rows::remove);
        batch.rows().forEach(row -> rows.put(row.key(), row));
        return true;
    }

    @Override
    public void probe() {}
}
