package dev.sameworld.internal.simulation;

import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The sizes of the runs of ids that an audit narrows down through. A run is named by its first id, shifted. */
enum Level {
    COLUMN(53),
    GROUP(12),
    PAGE(Column.PAGE_BITS),
    VALUE(0);

    private final int shift;

    Level(int shift) {
        this.shift = shift;
    }

    Level finer() {
        return this == COLUMN ? GROUP : this == GROUP ? PAGE : VALUE;
    }

    long lastKey() {
        return Protocol.MAX_SAFE_INTEGER >>> shift;
    }

    /** The hash of each finer run in this one that has a value. */
    NavigableMap<Long, Integer> digests(WorldState world, Tracked tracked, long key) {
        Column<Object> column = world.column(tracked.type);
        NavigableMap<Long, Integer> digests = new TreeMap<>();
        long first = key << shift;
        long end = (key + 1) << shift;
        if (this == PAGE) {
            for (long id = column.after(first - 1); id > 0 && id < end; id = column.after(id)) {
                digests.put(id, tracked.hash(id, column.get(id)));
            }
            return digests;
        }
        for (long page = column.pageFrom(first >>> PAGE.shift);
                page < end >>> PAGE.shift;
                page = column.pageFrom(page + 1)) {
            digests.merge(page >>> (finer().shift - PAGE.shift), column.hashPage(page, tracked.hasher), Integer::sum);
        }
        return digests;
    }
}
