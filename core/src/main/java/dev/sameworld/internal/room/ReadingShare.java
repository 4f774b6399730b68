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
    static final int LEAST_WORK = 32;

    static final int WORK_OF_A_COMMAND = 16;
    static final int WORK_OF_A_WRITE = 4;
    static final int BYTES_FOR_WORK = 256;

    /** A section is handled whole, and later ticks repay what it overdrew, up to so many. */
    private static final int MOST_TICKS_IN_DEBT = 64;

    /** The further behind a room is, the less of a tick it gives to reading, so that many flooded rooms leave time for others. */
    private static final double FAR_BEHIND_NANOS = 250e6;

    private static final double PART_WHEN_FAR_BEHIND = 1.0 / 32;

    /** A flood that starts at once would otherwise have one tick of any length. */
    private static final int MOST_TICKS_OF_READING = 2;

    private final Shell shell;
    private final long tickNanos;
    private long work = MOST_WORK;
    private long heaviest;
    private long startNanos;
    private long readingNanos;
    private boolean outOfTime;

    ReadingShare(Shell shell, Ticks ticks) {
        this.shell = shell;
        this.tickNanos = ticks.toNanos(1);
    }

    /** A shell that runs in real time says this before each tick. */
    public void behindBy(long lateNanos) {
        double affordable = tickNanos * Math.max(PART_WHEN_FAR_BEHIND, (1 - lateNanos / FAR_BEHIND_NANOS) / 2);
        if (lateNanos > tickNanos / 2 && readingNanos > affordable) {
            work = Math.max(LEAST_WORK, (long) (Math.min(work, heaviest) * affordable / readingNanos));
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

    /** What a client has in this tick, given what it had left of the last. */
    long renew(long left) {
        long share = outOfTime ? LEAST_WORK : work;
        return share == MOST_WORK ? share : share + Math.max(-MOST_TICKS_IN_DEBT * share, Math.min(0, left));
    }

    void used(long byOneClient) {
        heaviest = Math.max(heaviest, byOneClient);
        outOfTime = outOfTime
                || (byOneClient > LEAST_WORK && shell.nanoTime() - startNanos > MOST_TICKS_OF_READING * tickNanos);
    }

    void end() {
        readingNanos = shell.nanoTime() - startNanos;
    }
}
