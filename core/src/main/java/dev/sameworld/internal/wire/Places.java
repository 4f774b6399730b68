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
    private int size;

    public void put(long id, T item) {
        edits.put(id, Optional.of(item));
    }

    public void remove(long id) {
        edits.put(id, Optional.empty());
    }

    public int size() {
        return size;
    }

    public T get(int place) {
        return items.get(place);
    }

    public long idAt(int place) {
        return ids[place];
    }

    /** Returns -1 if the id is absent. */
    public int placeOf(long id) {
        int place = firstFrom(id);
        return place < size && ids[place] == id ? place : -1;
    }

    /** A binary search with no branch to mispredict. */
    private int firstFrom(long id) {
        int first = 0;
        for (int left = size; left > 1; left -= left >>> 1) {
            int middle = first + (left >>> 1);
            first += (int) ((ids[middle - 1] - id) >> 63) & (left >>> 1);
        }
        return first < size && ids[first] < id ? first + 1 : first;
    }

    /** Only what follows the first edit moves, and new entities have the highest ids. */
    public void settle() {
        if (edits.isEmpty()) {
            return;
        }
        int first = firstFrom(edits.firstKey());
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
        size = items.size();
    }

    private void append(long id, T item) {
        if (items.size() == ids.length) {
            ids = Arrays.copyOf(ids, 2 * ids.length);
        }
        ids[items.size()] = id;
        items.add(item);
    }
}
