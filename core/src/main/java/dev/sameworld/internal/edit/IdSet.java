package dev.sameworld.internal.edit;

import dev.sameworld.internal.game.EditorIds.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A set of ids, kept as runs. */
public final class IdSet {
    /** From the first id of each run to the one after its last. */
    private final NavigableMap<Long, Long> ends = new TreeMap<>();

    public static IdSet of(List<Run> runs) {
        IdSet set = new IdSet();
        runs.forEach(set::add);
        return set;
    }

    public void add(long id) {
        add(new Run(id, 1));
    }

    public void add(Run run) {
        Map.Entry<Long, Long> below = ends.floorEntry(run.first());
        long first = below != null && below.getValue() >= run.first() ? below.getKey() : run.first();
        NavigableMap<Long, Long> joined = ends.subMap(first, true, run.end(), true);
        long end = joined.isEmpty()
                ? run.end()
                : Math.max(run.end(), joined.lastEntry().getValue());
        joined.clear();
        ends.put(first, end);
    }

    /** Returns whether it was there. */
    public boolean remove(long id) {
        Map.Entry<Long, Long> run = ends.floorEntry(id);
        if (run == null || run.getValue() <= id) {
            return false;
        }
        long end = run.getValue();
        if (run.getKey() == id) {
            ends.remove(id);
        } else {
            ends.put(run.getKey(), id);
        }
        if (id + 1 < end) {
            ends.put(id + 1, end);
        }
        return true;
    }

    /** The least id that is greater than this one, or 0 if there is none. */
    long after(long id) {
        Map.Entry<Long, Long> run = ends.floorEntry(id + 1);
        Long later = ends.higherKey(id);
        return run != null && run.getValue() > id + 1 ? id + 1 : later == null ? 0 : later;
    }

    public List<Run> runs() {
        return within(new Run(0, Long.MAX_VALUE));
    }

    /** What the set has of this run. */
    public List<Run> within(Run run) {
        Long below = ends.floorKey(run.first());
        List<Run> found = new ArrayList<>();
        ends.subMap(below == null ? run.first() : below, run.end()).forEach((first, end) -> {
            long from = Math.max(first, run.first());
            if (end > from) {
                found.add(new Run(from, Math.min(end, run.end()) - from));
            }
        });
        return found;
    }
}
