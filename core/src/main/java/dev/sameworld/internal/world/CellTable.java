package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The ids in each cell that has any: a hash table with linear probing, and one array for each cell. */
final class CellTable {
    private static final int FIRST_SLOTS = 8;

    private long[] cells = new long[FIRST_SLOTS];

    /** Each starts with how many ids follow. Null is a free slot. */
    private long[] @Nullable [] lists = new long[FIRST_SLOTS][];

    private int size;

    /** How many cells have ids. */
    int size() {
        return size;
    }

    void add(long cell, long id) {
        int slot = slotOf(cell);
        long[] list = lists[slot];
        if (list == null) {
            cells[slot] = cell;
            lists[slot] = new long[] {1, id};
            if (++size > cells.length / 2) {
                grow();
            }
            return;
        }
        int count = (int) ++list[0];
        if (count == list.length) {
            list = Arrays.copyOf(list, 2 * count);
            lists[slot] = list;
        }
        list[count] = id;
    }

    void remove(long cell, long id) {
        int slot = slotOf(cell);
        long[] list = requireNonNull(lists[slot]);
        int last = (int) list[0]--;
        // What moves has come lately, so it is near the end.
        int place = last;
        while (list[place] != id) {
            place--;
        }
        list[place] = list[last];
        if (last == 1) {
            free(slot);
        }
    }

    void forEachIn(long cell, LongConsumer visitor) {
        visit(lists[slotOf(cell)], visitor);
    }

    void forEach(LongConsumer visitor) {
        for (long[] list : lists) {
            visit(list, visitor);
        }
    }

    private static void visit(long @Nullable [] list, LongConsumer visitor) {
        for (int place = 1; list != null && place <= list[0]; place++) {
            visitor.accept(list[place]);
        }
    }

    /** Where the cell is, or would go. */
    private int slotOf(long cell) {
        int slot = home(cell);
        while (lists[slot] != null && cells[slot] != cell) {
            slot = (slot + 1) & (cells.length - 1);
        }
        return slot;
    }

    /** The hash's top bits, so that growing keeps the slots' order and writes to memory in one pass. */
    private int home(long cell) {
        return (int) ((cell * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(cells.length - 1L));
    }

    /** Moves later cells back, so that no probe stops short at the gap. */
    private void free(int slot) {
        int mask = cells.length - 1;
        int gap = slot;
        for (int next = (gap + 1) & mask; lists[next] != null; next = (next + 1) & mask) {
            if (((next - home(cells[next])) & mask) >= ((next - gap) & mask)) {
                cells[gap] = cells[next];
                lists[gap] = lists[next];
                gap = next;
            }
        }
        lists[gap] = null;
        size--;
    }

    private void grow() {
        long[] oldCells = cells;
        long[] @Nullable [] oldLists = lists;
        cells = new long[2 * oldCells.length];
        lists = new long[cells.length][];
        for (int old = 0; old < oldCells.length; old++) {
            if (oldLists[old] != null) {
                int slot = slotOf(oldCells[old]);
                cells[slot] = oldCells[old];
                lists[slot] = oldLists[old];
            }
        }
    }
}
