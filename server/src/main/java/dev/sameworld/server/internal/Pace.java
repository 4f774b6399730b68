package dev.sameworld.server.internal;

import dev.sameworld.internal.game.Ticks;

/** When a room's ticks are due. Each counts from one start, so lateness never adds up. */
final class Pace {
    /** Longer than a garbage collection. Making up more would play the game fast for everyone to see. */
    private static final long MOST_MADE_UP_NANOS = 500_000_000;

    private final Ticks rate;
    private long startNanos;
    private long ticks;

    Pace(Ticks rate, long firstTickNanos) {
        this.rate = rate;
        this.startNanos = firstTickNanos;
    }

    /** Call it after each tick. */
    long nanosUntilNext(long nowNanos) {
        long wait = startNanos + rate.toNanos(++ticks) - nowNanos;
        if (wait < -MOST_MADE_UP_NANOS) {
            startNanos = nowNanos;
            ticks = 0;
        }
        return Math.max(0, wait);
    }
}
