package dev.sameworld.internal.view;

import dev.sameworld.internal.form.Hashes;
import dev.sameworld.internal.wire.Places;
import dev.sameworld.internal.world.Column;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Ids as a bit each, in the pages of a column. Adding only appends, and the first read after it puts the pages in order. */
final class IdSet implements Pages {
    /** An id that a view has too: its place there, and how many of the set come before it. */
    interface Match {
        void found(int place, int rank);
    }

    /** Finding an id here is about this many times as quick as finding it in a view. */
    private static final int QUICKER = 4;

    private static final long[] NONE = new long[0];
    private static final int[] NO_SLOTS = new int[0];

    private long[] pages = NONE;
    private long[] bits = NONE;
    private int count;
    private boolean inOrder = true;

    /** How many ids come before each page, and at the end how many there are. Null until it is read. */
    private int @Nullable [] ranks;

    /** A hash table from a page to one more than its place. */
    private int[] slots = NO_SLOTS;

    /** By slot, the bits of all the pages whose home that is. */
    private long[] folded = NONE;

    void add(long id) {
        long page = id >>> Column.PAGE_BITS;
        if (count == 0 || pages[count - 1] != page) {
            if (count == pages.length) {
                pages = Arrays.copyOf(pages, 4 * count + 8);
                bits = Arrays.copyOf(bits, pages.length);
            }
            inOrder &= count == 0 || pages[count - 1] < page;
            pages[count++] = page;
        }
        bits[count - 1] |= Pages.bit(id);
        ranks = null;
    }

    boolean isEmpty() {
        return count == 0;
    }

    int size() {
        return ranks()[count];
    }

    /** How many ids come before this one, or -1 if it is absent. */
    int rankOf(long id) {
        int place = find(id >>> Column.PAGE_BITS);
        long bit = Pages.bit(id);
        return place < 0 || (bits[place] & bit) == 0 ? -1 : ranks()[place] + Long.bitCount(bits[place] & (bit - 1));
    }

    /** Visits the ids that a view has too, in order. It walks whichever side is shorter. */
    void match(Places<?> view, Match match) {
        if (view.size() <= (long) QUICKER * size()) {
            for (int first = 0; first < view.size(); first += Long.SIZE) {
                for (long left = likelyAmong(view, first); left != 0; left &= left - 1) {
                    int place = first + Long.numberOfTrailingZeros(left);
                    int rank = rankOf(view.idAt(place));
                    if (rank >= 0) {
                        match.found(place, rank);
                    }
                }
            }
            return;
        }
        for (int page = 0, rank = 0; page < count; page++) {
            for (long left = bits[page]; left != 0; left &= left - 1, rank++) {
                int place = view.placeOf((pages[page] << Column.PAGE_BITS) + Long.numberOfTrailingZeros(left));
                if (place >= 0) {
                    match.found(place, rank);
                }
            }
        }
    }

    /** Sifts 64 places with no branch to mispredict. */
    private long likelyAmong(Places<?> view, int first) {
        long likely = 0;
        for (int i = Math.min(Long.SIZE, view.size() - first) - 1; i >= 0; i--) {
            long id = view.idAt(first + i);
            likely = (likely << 1) | ((folded[home(id >>> Column.PAGE_BITS)] >>> id) & 1);
        }
        return likely;
    }

    @Override
    public long pageFrom(long page) {
        int place = find(page);
        if (place < 0) {
            place = -Arrays.binarySearch(pages, 0, count, page) - 1;
        }
        return place == count ? Long.MAX_VALUE : pages[place];
    }

    @Override
    public long idsIn(long page) {
        int place = find(page);
        return place < 0 ? 0 : bits[place];
    }

    private int find(long page) {
        ranks();
        int slot = home(page);
        while (slots[slot] != 0 && pages[slots[slot] - 1] != page) {
            slot = next(slot, page);
        }
        return slots[slot] - 1;
    }

    /** Ids are handed out in order, so pages seldom meet here. */
    private int home(long page) {
        return (int) page & (slots.length - 1);
    }

    private int next(int slot, long page) {
        return (slot + ((int) Hashes.mix(page) | 1)) & (slots.length - 1);
    }

    private int[] ranks() {
        return ranks != null ? ranks : index();
    }

    private int[] index() {
        if (!inOrder) {
            sort();
        }
        int[] before = new int[count + 1];
        slots = new int[Integer.highestOneBit(4 * count + 2)];
        folded = new long[slots.length];
        for (int place = 0; place < count; place++) {
            before[place + 1] = before[place] + Long.bitCount(bits[place]);
            int slot = home(pages[place]);
            folded[slot] |= bits[place];
            while (slots[slot] != 0) {
                slot = next(slot, pages[place]);
            }
            slots[slot] = place + 1;
        }
        ranks = before;
        return before;
    }

    private void sort() {
        long[] sorted = Arrays.copyOf(pages, count);
        Arrays.sort(sorted);
        int distinct = 0;
        for (long page : sorted) {
            if (distinct == 0 || sorted[distinct - 1] != page) {
                sorted[distinct++] = page;
            }
        }
        long[] merged = new long[sorted.length];
        for (int i = 0; i < count; i++) {
            merged[Arrays.binarySearch(sorted, 0, distinct, pages[i])] |= bits[i];
        }
        pages = sorted;
        bits = merged;
        count = distinct;
        inOrder = true;
    }
}
