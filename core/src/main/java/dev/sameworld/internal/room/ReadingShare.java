package dev.sameworld.internal.room;

import dev.sameworld.internal.game.Ticks;

/**
 * How much of each client's messages a room handles in one tick. The rest waits its turn. The share shrinks while the room is behind
 * and spends its time on them, and is the same for all, so only those who send the most feel it.
 */
public final class ReadingShare {
    /** Work is counted in the smallest sections, such as an input. */
    static final int MOST_WORK = 16_384;

    /** Above what a player sends in a tick. */
    private static final int LEAST_WORK = 32;

    /** For a client that has had more waiting for several ticks on end. It is above what one that only moves sends. */
    private static final int LEAST_WORK_OF_A_FLOODER = 8;

    private static final int TICKS_OF_A_BURST = 4;

    static final int WORK_OF_A_COMMAND = 16;
    static final int WORK_OF_A_WRITE = 4;
    static final int BYTES_FOR_WORK = 256;

    /** A section is handled whole, and later ticks repay what it overdrew, up to so many. */
    private static final int MOST_TICKS_IN_DEBT = 64;

    /** The further behind a room is, the less of a tick it gives to reading, so that many flooded rooms leave time for others. */
    private static final double FAR_BEHIND_NANOS = 250e6;

    private static final double PART_WHEN_FAR_BEHIND = 1.0 / 32;

    /** A flood that starts at once would otherwise have one tick of any length. */
    private static final int TOLERATED_OVERRUN = 2;

    private final Shell shell;
    private final long tickNanos;
    private long work = MOST_WORK;
    private double affordableNanos;
    private long heaviest;
    private long startNanos;
    private long readingNanos;
    private boolean outOfTime;

    ReadingShare(Shell shell, Ticks ticks) {
        this.shell = shell;
        this.tickNanos = ticks.toNanos(1);
        this.affordableNanos = (double) tickNanos;
    }

    /** A shell that runs in real time says this before each tick. */
    public void behindBy(long lateNanos) {
        boolean late = lateNanos > tickNanos / 2;
        affordableNanos =
                tickNanos * (late ? Math.max(PART_WHEN_FAR_BEHIND, (1 - lateNanos / FAR_BEHIND_NANOS) / 2) : 1);
        if (late && readingNanos > affordableNanos) {
            work = Math.max(
                    LEAST_WORK_OF_A_FLOODER, (long) (Math.min(work, heaviest) * affordableNanos / readingNanos));
        } else {
            work = Math.min(MOST_WORK, work + work / 4);
        }
        heaviest = 0;
        readingNanos = 0;
    }

    void begin(long nowNanos) {
        startNanos = nowNanos;
        outOfTime = false;
    }

    /** What a client has in this tick, given what it had left of the last, and for how many it has been kept waiting. */
    long renew(long left, int ticksCutShort) {
        long least = ticksCutShort > TICKS_OF_A_BURST ? LEAST_WORK_OF_A_FLOODER : LEAST_WORK;
        long share = outOfTime ? least : Math.max(least, work);
        return share == MOST_WORK ? share : share + Math.max(-MOST_TICKS_IN_DEBT * share, Math.min(0, left));
    }

    /** Whether this tick's reading has gone on so long that all who come now get the least. */
    boolean outOfTime() {
        return outOfTime;
    }

    void used(long byOneClient) {
        heaviest = Math.max(heaviest, byOneClient);
        if (!outOfTime && byOneClient > LEAST_WORK_OF_A_FLOODER) {
            outOfTime = shell.nanoTime() - startNanos > TOLERATED_OVERRUN * affordableNanos;
        }
    }

    void end() {
        readingNanos = shell.nanoTime() - startNanos;
    }
}
