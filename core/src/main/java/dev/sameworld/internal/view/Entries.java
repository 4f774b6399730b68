package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.Places;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A view's entries by id. Nearly all are among the places, so only the others take a map's memory. */
final class Entries {
    /** Those that the client has. Only {@link #settle} changes them. */
    final Places<Entry> places = new Places<>();

    private List<Entry> justPlaced = new ArrayList<>();
    private Map<Long, Entry> unplaced = new HashMap<>();
    private int size;

    int size() {
        return size;
    }

    @Nullable
    Entry find(long id) {
        Entry entry = unplaced.isEmpty() ? null : unplaced.get(id);
        int place = entry == null ? places.placeOf(id) : -1;
        return place < 0 || places.get(place).shown.isEmpty() ? entry : places.get(place);
    }

    List<Entry> all() {
        List<Entry> all = new ArrayList<>(size);
        for (int place = 0; place < places.size(); place++) {
            Entry entry = places.get(place);
            if (!entry.shown.isEmpty() && !unplaced.containsKey(entry.entity.id)) {
                all.add(entry);
            }
        }
        all.addAll(unplaced.values());
        return all;
    }

    void add(Entry entry) {
        unplaced.put(entry.entity.id, entry);
        size++;
    }

    /** The client must have nothing of it. */
    void remove(Entry entry) {
        unplaced.remove(entry.entity.id);
        size--;
    }

    /** The client now has these components of it. */
    void show(Entry entry, BitSet components) {
        if (components.isEmpty()) {
            places.remove(entry.entity.id);
            unplaced.put(entry.entity.id, entry);
        } else if (entry.shown.isEmpty()) {
            places.put(entry.entity.id, entry);
            justPlaced.add(entry);
        }
        entry.shown = components;
    }

    /** Called at the end of each update that showed anything. */
    void settle() {
        places.settle();
        if (!justPlaced.isEmpty()) {
            for (Entry entry : justPlaced) {
                if (!entry.shown.isEmpty()) {
                    unplaced.remove(entry.entity.id);
                }
            }
            justPlaced = new ArrayList<>();
            // A map keeps the table that a first view made it grow.
            unplaced = unplaced.isEmpty() ? new HashMap<>() : unplaced;
        }
    }
}
