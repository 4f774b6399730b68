package dev.sameworld.internal.type;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the items that two lists have in common, in the same order. */
final class CommonRuns {
    /** Equal items in both lists, and the run that led to them. */
    record Run(int from, int to, int length, @Nullable Run previous) {}

    /** The search for the fewest edits costs the square of this. */
    private static final int MAX_EDITS = 128;

    private CommonRuns() {}

    static Deque<Run> of(List<?> old, List<?> now, Comparator<Object> order) {
        Run last = withFewestEdits(old, now);
        Deque<Run> runs = new ArrayDeque<>();
        for (Run run = last == null ? ofUniqueItems(old, now, order) : last; run != null; run = run.previous()) {
            if (run.length() > 0) {
                runs.addFirst(run);
            }
        }
        return runs;
    }

    /** Myers's search: for each number of edits, the run that gets furthest along each diagonal. Null if it gives up. */
    private static @Nullable Run withFewestEdits(List<?> old, List<?> now) {
        int limit = Math.min(MAX_EDITS, old.size() + now.size());
        Run[] furthest = new Run[2 * limit + 3];
        for (int edits = 0; edits <= limit; edits++) {
            for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
                int slot = diagonal + limit + 1;
                Run afterInsert = diagonal < edits ? furthest[slot + 1] : null;
                Run afterRemove = diagonal > -edits ? furthest[slot - 1] : null;
                boolean inserts = reach(afterInsert) > reach(afterRemove);
                Run previous = inserts ? afterInsert : afterRemove;
                int from = inserts ? reach(previous) : reach(previous) + 1;
                int to = from - diagonal;
                int length = 0;
                while (from + length < old.size()
                        && to + length < now.size()
                        && old.get(from + length).equals(now.get(to + length))) {
                    length++;
                }
                furthest[slot] = new Run(from, to, length, previous);
                if (from + length == old.size() && to + length == now.size()) {
                    return furthest[slot];
                }
            }
        }
        return null;
    }

    private static int reach(@Nullable Run run) {
        return run == null ? -1 : run.from() + run.length();
    }

    /** The longest chain of items that the old list has only once. What lies between them is compared place by place. */
    private static @Nullable Run ofUniqueItems(List<?> old, List<?> now, Comparator<Object> order) {
        // A player could choose items that all have one hash.
        Map<Object, Integer> places = new TreeMap<>(order);
        for (int from = 0; from < old.size(); from++) {
            places.merge(old.get(from), from, (first, second) -> -1);
        }
        // For each length, the chain of that length that ends soonest in the old list.
        List<Run> chains = new ArrayList<>();
        for (int to = 0; to < now.size(); to++) {
            Run item = new Run(places.getOrDefault(now.get(to), -1), to, 1, null);
            int length = -Collections.binarySearch(chains, item, Comparator.comparingInt(Run::from)) - 1;
            if (item.from() >= 0 && length >= 0) {
                Run chain = new Run(item.from(), to, 1, length == 0 ? null : chains.get(length - 1));
                if (length == chains.size()) {
                    chains.add(chain);
                } else {
                    chains.set(length, chain);
                }
            }
        }
        return chains.isEmpty() ? null : chains.get(chains.size() - 1);
    }
}
