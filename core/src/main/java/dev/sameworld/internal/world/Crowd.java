package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The ids of a cell that has filled its {@link SpotList}, in as many lists as they need. */
final class Crowd {
    /** Each list under the least id that it may take. The first stays even when it is empty, so that every id has one. */
    private final NavigableMap<Long, long[]> lists = new TreeMap<>();

    Crowd(long[] full) {
        lists.put(Long.MIN_VALUE, full);
        splitIfFull(full);
    }

    /** Every list here has room to be full, so none is ever replaced. */
    void put(long id, long spot) {
        splitIfFull(SpotList.put(requireNonNull(lists.floorEntry(id)).getValue(), id, spot));
    }

    private void splitIfFull(long[] list) {
        if (SpotList.size(list) == SpotList.FULL) {
            long[] higher = SpotList.split(list);
            lists.put(SpotList.firstId(higher), higher);
        }
    }

    /** The id must be there. Returns whether the crowd is then gone. */
    boolean remove(long id) {
        Map.Entry<Long, long[]> entry = requireNonNull(lists.floorEntry(id));
        if (SpotList.remove(entry.getValue(), id) && entry.getKey() != Long.MIN_VALUE) {
            lists.remove(entry.getKey());
        }
        return lists.size() == 1 && SpotList.size(requireNonNull(lists.get(Long.MIN_VALUE))) == 0;
    }

    /** In id order. */
    Collection<long[]> lists() {
        return lists.values();
    }
}
