package dev.sameworld.internal.game;

import dev.sameworld.Bytes;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable map in order of sequence. Each command makes two changed copies, and arrays copy far faster than a tree. */
final class Receipts extends AbstractMap<Long, Bytes> {
    private final long[] sequences;
    private final Bytes[] receipts;

    private Receipts(long[] sequences, Bytes[] receipts) {
        this.sequences = sequences;
        this.receipts = receipts;
    }

    static Receipts of(Map<Long, Bytes> map) {
        if (map instanceof Receipts already) {
            return already;
        }
        Map<Long, Bytes> sorted = new TreeMap<>(map);
        return new Receipts(
                sorted.keySet().stream().mapToLong(Long::longValue).toArray(),
                sorted.values().toArray(new Bytes[0]));
    }

    Receipts with(long sequence, Bytes receipt) {
        int found = Arrays.binarySearch(sequences, sequence);
        int at = found < 0 ? -found - 1 : found;
        Receipts more = splice(at, found < 0 ? 0 : 1, 1);
        more.sequences[at] = sequence;
        more.receipts[at] = receipt;
        return more;
    }

    Receipts without(long sequence) {
        int found = Arrays.binarySearch(sequences, sequence);
        return found < 0 ? this : splice(found, 1, 0);
    }

    /** A copy in which some places are replaced by blank ones. */
    private Receipts splice(int at, int removed, int blank) {
        int size = size() - removed + blank;
        int after = size - at - blank;
        Receipts copy = new Receipts(Arrays.copyOf(sequences, size), Arrays.copyOf(receipts, size));
        System.arraycopy(sequences, at + removed, copy.sequences, at + blank, after);
        System.arraycopy(receipts, at + removed, copy.receipts, at + blank, after);
        return copy;
    }

    @Override
    public int size() {
        return sequences.length;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return key instanceof Long sequence && Arrays.binarySearch(sequences, sequence) >= 0;
    }

    @Override
    public Set<Entry<Long, Bytes>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<Long, Bytes>> iterator() {
                return IntStream.range(0, sequences.length)
                        .mapToObj(i -> Map.entry(sequences[i], receipts[i]))
                        .iterator();
            }

            @Override
            public int size() {
                return sequences.length;
            }
        };
    }
}
