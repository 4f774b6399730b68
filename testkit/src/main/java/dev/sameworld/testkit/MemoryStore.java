package dev.sameworld.testkit;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store;
import dev.sameworld.internal.save.StoreFailure;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A store that outlasts a virtual server, and fails when it is told to. */
final class MemoryStore implements Store {
    static final class Save {
        final Map<Row.Key, Row> rows = new LinkedHashMap<>();
        long incarnation;
        long revision;
    }

    final Map<RoomKey, Save> saves = new HashMap<>();

    /** While set, every call fails with it. */
    @Nullable
    String problem;

    /** Whether the next write is to succeed and then report a failure, as when a connection breaks after a commit. */
    boolean loseNextAnswer;

    long rowsWritten;

    @Override
    public Reading read(RoomKey room, @Nullable String group) {
        probe();
        Save save = saves.getOrDefault(room, new Save());
        List<Row> rows = save.rows.values().stream()
                .filter(row -> group == null || row.key().group().equals(group))
                .toList();
        return new Reading(save.revision > 0, save.revision, rows);
    }

    @Override
    public Claim claim(RoomKey room) {
        probe();
        Save save = saves.computeIfAbsent(room, key -> new Save());
        return new Claim(++save.incarnation, save.revision);
    }

    @Override
    public boolean write(RoomKey room, long incarnation, Batch batch) {
        probe();
        Save save = requireNonNull(saves.get(room));
        if (save.incarnation != incarnation) {
            return false;
        }
        if (batch.clear() || !batch.droppedGroups().isEmpty()) {
            save.rows
                    .keySet()
                    .removeIf(key -> batch.clear() || batch.droppedGroups().contains(key.group()));
        }
        batch.deleted().forEach(save.rows::remove);
        batch.rows().forEach(row -> save.rows.put(row.key(), row));
        save.revision++;
        rowsWritten += batch.rows().size() + batch.deleted().size();
        if (loseNextAnswer) {
            loseNextAnswer = false;
            throw new StoreFailure("the database cannot be reached", null);
        }
        return true;
    }

    @Override
    public void probe() {
        if (problem != null) {
            throw new StoreFailure(problem, null);
        }
    }
}
