package dev.sameworld.internal.delta;

import dev.sameworld.internal.wire.Odds;
import java.util.Arrays;

/**
 * One component's part of a stream: the entities that it last changed on, how their leaves last missed, and the odds.
 * Rounding makes a steady motion miss first one way and then the other, so the last two residuals say much about the next.
 */
final class Track {
    /** Places in the odds. */
    static final int SAME = 0;

    static final int AGAIN = 1;
    static final int NEWCOMERS = 2;
    static final int GAP = NEWCOMERS + Odds.FOR_A_NUMBER;

    /** Places in one context of a leaf. Being past 1 has two, by the sign. */
    static final int NOT_ZERO = 0;

    static final int NEGATIVE = 1;
    static final int PAST_ONE = 2;

    /** Kinds of residual. That of -1 follows that of 1. */
    static final int ZERO = 0;

    static final int ONE = 1;
    static final int MORE = 3;

    /** The past of a leaf that has none: as if it had twice missed by more than 1. */
    private static final byte NO_PAST = 15;

    private static final int PASTS = 16;
    private static final int FOR_A_CONTEXT = 4;
    private static final int FIRST_LEAF = GAP + Odds.FOR_A_NUMBER;
    private static final int FOR_CONTEXTS = 2 * PASTS * FOR_A_CONTEXT;
    private static final int FOR_A_LEAF = FOR_CONTEXTS + Odds.FOR_A_NUMBER;

    /** Later leaves share the odds of the last of these, which bounds what a wide record costs each connection. */
    private static final int LEAVES_WITH_OWN_ODDS = 16;

    /** Stands for the stream that may write to it. */
    final Object writer;

    final int leaves;
    final short[] odds;

    /** Ascending. It is replaced whole, and never changed. */
    long[] ids = new long[0];

    /** For each of those entities and each leaf: its last two residuals, in two bits each. */
    private byte[] pasts = new byte[0];

    Track(Object writer, int leaves) {
        this.writer = writer;
        this.leaves = leaves;
        this.odds = new short[FIRST_LEAF + FOR_A_LEAF * Math.min(leaves, LEAVES_WITH_OWN_ODDS)];
    }

    Track(Object writer, Track original) {
        this.writer = writer;
        this.leaves = original.leaves;
        this.odds = original.odds.clone();
        this.ids = original.ids;
        this.pasts = original.pasts.clone();
    }

    /** Makes these the entities that it last changed on, and returns their pasts, which the caller brings up to date. */
    byte[] moveOnTo(long[] next) {
        if (next != ids) {
            byte[] kept = new byte[Math.multiplyExact(next.length, leaves)];
            Arrays.fill(kept, NO_PAST);
            for (int row = 0, old = 0; row < next.length; row++) {
                while (old < ids.length && ids[old] < next[row]) {
                    old++;
                }
                if (old < ids.length && ids[old] == next[row]) {
                    System.arraycopy(pasts, old * leaves, kept, row * leaves, leaves);
                }
            }
            ids = next;
            pasts = kept;
        }
        return pasts;
    }

    /** @param jolted whether an earlier leaf of the same value missed widely */
    static int context(int leaf, int past, boolean jolted) {
        return start(leaf) + FOR_A_CONTEXT * (jolted ? PASTS + past : past);
    }

    /** The odds for how far past 2 a residual's size is. */
    static int excess(int leaf) {
        return start(leaf) + FOR_CONTEXTS;
    }

    static boolean jolts(long size) {
        return size > 2;
    }

    static byte remember(int past, int kind) {
        return (byte) (((past << 2) | kind) & (PASTS - 1));
    }

    private static int start(int leaf) {
        return FIRST_LEAF + FOR_A_LEAF * Math.min(leaf, LEAVES_WITH_OWN_ODDS - 1);
    }
}
