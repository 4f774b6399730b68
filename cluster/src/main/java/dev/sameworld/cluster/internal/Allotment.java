package dev.sameworld.cluster.internal;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Which node is to have which shards, and so which new rooms. Nodes with space share them evenly, and a full one has none. */
final class Allotment {
    /** How much space a node has, the best first. */
    enum Level {
        AMPLE,
        /** It keeps its shards, and is given none that another could take. So none go back and forth at the limit. */
        TIGHT,
        FULL;

        static Level of(double fullness) {
            return fullness >= 1 ? FULL : fullness > 0.9 ? TIGHT : AMPLE;
        }
    }

    record Holder<T>(T node, Level level, List<String> shards) {}

    private static final int MOST_EVENED_AT_ONCE = 32;

    private Allotment() {}

    static <T> T choose(Collection<Holder<T>> holders) {
        return Collections.min(
                        holders,
                        Comparator.<Holder<T>, Level>comparing(Holder::level)
                                .thenComparingInt(holder -> holder.shards().size()))
                .node();
    }

    /** The shards to give out again. */
    static <T> Set<String> surplus(Collection<Holder<T>> holders) {
        Set<String> surplus = new HashSet<>();
        if (holders.stream().anyMatch(holder -> holder.level() != Level.FULL)) {
            holders.stream()
                    .filter(holder -> holder.level() == Level.FULL)
                    .forEach(full -> surplus.addAll(full.shards()));
            surplus.remove(Shards.LOBBY);
        }
        return surplus.isEmpty() ? uneven(holders) : surplus;
    }

    private static <T> Set<String> uneven(Collection<Holder<T>> holders) {
        List<Deque<String>> shares = holders.stream()
                .filter(holder -> holder.level() == Level.AMPLE)
                .<Deque<String>>map(holder -> new ArrayDeque<>(holder.shards()))
                .toList();
        Set<String> moving = new HashSet<>();
        while (!shares.isEmpty() && moving.size() < MOST_EVENED_AT_ONCE) {
            Deque<String> largest = Collections.max(shares, Comparator.comparingInt(Deque::size));
            Deque<String> smallest = Collections.min(shares, Comparator.comparingInt(Deque::size));
            if (largest.size() - smallest.size() < 2) {
                break;
            }
            smallest.add(largest.element());
            moving.add(largest.remove());
        }
        return moving;
    }
}
