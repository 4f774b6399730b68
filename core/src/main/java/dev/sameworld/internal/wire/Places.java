package dev.sameworld.internal.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The entities of a view in id order, by which deltas address them. The order depends on no history, so clients with
 * the same view can share a message. Edits wait for {@link #settle}, as places hold for the whole of an update.
 */
public final class Places<T> {
    private final TreeMap<Long, Optional<T>> edits = new TreeMap<>();
    private final List<T> items = new ArrayList<>();
    private long[] ids = new long[16];

    public void put(long id, T item) {
        edits.put(id, Optional.of(item));
    }

    public void remove(long id) {
        edits.put(id, Optional.empty());
    }

    public int size() {
        return items.size();
    }

    public T get(int place) {
        return items.get(place);
    }

    public long idAt(int place) {
        return ids[place];
    }

    /** Returns a negative number if the id is absent. */
    public int placeOf(long id) {
        return Arrays.binarySearch(ids, 0, items.size(), id);
    }

    /** Only what follows the first edit moves, and new entities have the highest ids. */
    public void settle() {
        if (edits.isEmpty()) {
            return;
        }
        int found = placeOf(edits.firstKey());
        int first = found < 0 ? -found - 1 : found;
        long[] oldIds = Arrays.copyOfRange(ids, first, items.size());
        List<T> tail = items.subList(first, items.size());
        List<T> oldItems = new ArrayList<>(tail);
        tail.clear();
        int old = 0;
        for (Map.Entry<Long, Optional<T>> edit : edits.entrySet()) {
            long id = edit.getKey();
            for (; old < oldIds.length && oldIds[old] <= id; old++) {
                if (oldIds[old] != id) {
                    append(oldIds[old], oldItems.get(old));
                }
            }
            edit.getValue().ifPresent(item -> append(id, item));
        }
        for (; old < oldIds.length; old++) {
            append(oldIds[old], oldItems.get(old));
        }
        edits.clear();
    }

    private void append(long id, T item) {
        if (items.size() == ids.length) {
            ids = Arrays.copyOf(ids, 2 * ids.length);
        }
        ids[items.size()] = id;
        items.add(item);
    }
}
