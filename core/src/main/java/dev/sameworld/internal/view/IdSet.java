package dev.sameworld.internal.view;

import dev.sameworld.internal.world.Column;
import java.util.Arrays;

/** Ids as a bit each, in the pages of a column. Adding only appends, and the first read puts the pages in order. */
final class IdSet implements Pages {
    private long[] pages = new long[0];
    private long[] bits = new long[0];
    private int count;
    private boolean inOrder = true;

    void add(long id) {
        long page = id >>> Column.PAGE_BITS;
        if (count == 0 || pages[count - 1] != page) {
            if (count == pages.length) {
                pages = Arrays.copyOf(pages, 2 * count + 8);
                bits = Arrays.copyOf(bits, pages.length);
            }
            inOrder &= count == 0 || pages[count - 1] < page;
            pages[count++] = page;
        }
        bits[count - 1] |= Pages.bit(id);
    }

    @Override
    public long pageFrom(long page) {
        int place = find(page);
        int next = place >= 0 ? place : -place - 1;
        return next == count ? Long.MAX_VALUE : pages[next];
    }

    @Override
    public long idsIn(long page) {
        int place = find(page);
        return place < 0 ? 0 : bits[place];
    }

    private int find(long page) {
        if (!inOrder) {
            sort();
        }
        return Arrays.binarySearch(pages, 0, count, page);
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
