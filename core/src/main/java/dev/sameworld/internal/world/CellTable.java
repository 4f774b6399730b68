package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ids in each cell that has any, each with a note of its spot there: a hash table with linear probing, and one array for each cell. */
final class CellTable {
    interface Visitor {
        void visit(long cell, long[] list);
    }

    private static final int FIRST_SLOTS = 8;

    private long[] cells = new long[FIRST_SLOTS];

    /** Each starts with how many pairs of id and spot follow, in id order. Null is a free slot. */
    private long[] @Nullable [] lists = new long[FIRST_SLOTS][];

    private int size;

    /** How many cells have ids. */
    int size() {
        return size;
    }

    /** Adds the id, or moves it within the cell. */
    void put(long cell, long id, long spot) {
        int slot = slotOf(cell);
        long[] list = lists[slot];
        if (list == null) {
            cells[slot] = cell;
            lists[slot] = new long[] {1, id, spot, 0, 0};
            if (++size > cells.length / 2) {
                grow();
            }
            return;
        }
        int end = end(list);
        int place = placeOf(list, id);
        if (place == end || list[place] != id) {
            if (end == list.length) {
                list = Arrays.copyOf(list, 2 * end - 1);
                lists[slot] = list;
            }
            System.arraycopy(list, place, list, place + 2, end - place);
            list[0]++;
            list[place] = id;
        }
        list[place + 1] = spot;
    }

    void remove(long cell, long id) {
        int slot = slotOf(cell);
        long[] list = requireNonNull(lists[slot]);
        int place = placeOf(list, id);
        System.arraycopy(list, place + 2, list, place, end(list) - place - 2);
        if (--list[0] == 0) {
            free(slot);
        }
    }

    long @Nullable [] list(long cell) {
        return lists[slotOf(cell)];
    }

    void forEach(Visitor visitor) {
        for (int slot = 0; slot < lists.length; slot++) {
            long[] list = lists[slot];
            if (list != null) {
                visitor.visit(cells[slot], list);
            }
        }
    }

    static int end(long[] list) {
        return 1 + 2 * (int) list[0];
    }

    /** Where the id is, or would go. */
    private static int placeOf(long[] list, long id) {
        int low = 0;
        for (int high = (int) list[0]; low < high; ) {
            int middle = (low + high) >>> 1;
            if (list[1 + 2 * middle] < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 1 + 2 * low;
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
