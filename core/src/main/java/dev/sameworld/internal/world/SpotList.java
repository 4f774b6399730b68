package dev.sameworld.internal.world;

import java.util.Arrays;

/** Ids with their spots, in one array that a search reads straight through: how many pairs there are, and then the pairs in id order. */
final class SpotList {
    /** An id that comes or goes moves all those after it, so a list is kept this short. */
    static final int FULL = 512;

    private SpotList() {}

    static long[] of(long id, long spot) {
        return new long[] {1, id, spot, 0, 0};
    }

    static int size(long[] list) {
        return (int) list[0];
    }

    static int end(long[] list) {
        return 1 + 2 * size(list);
    }

    /** Adds the id, or changes its spot. Returns the list, or the larger array that takes its place. */
    static long[] put(long[] list, long id, long spot) {
        long[] roomy = list;
        int end = end(list);
        int place = placeOf(list, id);
        if (place == end || list[place] != id) {
            if (end == list.length) {
                roomy = Arrays.copyOf(list, 2 * end - 1);
            }
            System.arraycopy(roomy, place, roomy, place + 2, end - place);
            roomy[0]++;
            roomy[place] = id;
        }
        roomy[place + 1] = spot;
        return roomy;
    }

    /** The id must be there. Returns whether the list is then empty. */
    static boolean remove(long[] list, long id) {
        int place = placeOf(list, id);
        System.arraycopy(list, place + 2, list, place, end(list) - place - 2);
        return --list[0] == 0;
    }

    /** Moves the higher half of the ids to a new list, which has as much room. */
    static long[] split(long[] list) {
        int moved = size(list) / 2;
        list[0] -= moved;
        long[] higher = new long[list.length];
        higher[0] = moved;
        System.arraycopy(list, end(list), higher, 1, 2 * moved);
        return higher;
    }

    static long firstId(long[] list) {
        return list[1];
    }

    /** Where the id is, or would go. */
    private static int placeOf(long[] list, long id) {
        int low = 0;
        for (int high = size(list); low < high; ) {
            int middle = (low + high) >>> 1;
            if (list[1 + 2 * middle] < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 1 + 2 * low;
    }
}
