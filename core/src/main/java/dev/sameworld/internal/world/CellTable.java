package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ids in each cell that has any, each with a note of its spot there: a hash table with linear probing, and one {@link SpotList} for most cells. */
final class CellTable {
    interface Visitor {
        void visit(long cell, long[] list);
    }

    private static final int FIRST_SLOTS = 8;

    /** Stands in a slot for a cell that is among the crowds. */
    private static final long[] CROWDED = {};

    private final Map<Long, Crowd> crowds = new HashMap<>();
    private long[] cells = new long[FIRST_SLOTS];

    /** Null is a free slot. */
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
            lists[slot] = SpotList.of(id, spot);
            if (++size > cells.length / 2) {
                grow();
            }
        } else if (list == CROWDED) {
            crowdIn(cell).put(id, spot);
        } else {
            long[] after = SpotList.put(list, id, spot);
            if (SpotList.size(after) == SpotList.FULL) {
                crowds.put(cell, new Crowd(after));
                lists[slot] = CROWDED;
            } else if (after != list) {
                lists[slot] = after;
            }
        }
    }

    void remove(long cell, long id) {
        int slot = slotOf(cell);
        long[] list = requireNonNull(lists[slot]);
        if (list != CROWDED) {
            if (SpotList.remove(list, id)) {
                free(slot);
            }
        } else if (crowdIn(cell).remove(id)) {
            crowds.remove(cell);
            free(slot);
        }
    }

    /** Visits the cell's lists, in id order. */
    void forEachIn(long cell, Visitor visitor) {
        visit(slotOf(cell), visitor);
    }

    void forEach(Visitor visitor) {
        for (int slot = 0; slot < lists.length; slot++) {
            visit(slot, visitor);
        }
    }

    private void visit(int slot, Visitor visitor) {
        long[] list = lists[slot];
        if (list == CROWDED) {
            for (long[] part : crowdIn(cells[slot]).lists()) {
                visitor.visit(cells[slot], part);
            }
        } else if (list != null) {
            visitor.visit(cells[slot], list);
        }
    }

    private Crowd crowdIn(long cell) {
        return requireNonNull(crowds.get(cell));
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
