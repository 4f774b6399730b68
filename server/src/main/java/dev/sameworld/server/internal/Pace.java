package dev.sameworld.server.internal;

import dev.sameworld.internal.game.Ticks;
import java.time.Duration;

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

    /** How late the next tick is, if it starts now. */
    long nanosOverdue(long nowNanos) {
        return Math.max(0, nowNanos - startNanos - rate.toNanos(ticks));
    }

    /** Until the tick that comes so many after the next. */
    long nanosUntil(long later, long nowNanos) {
        return Math.max(0, startNanos + rate.toNanos(ticks + later) - nowNanos);
    }

    /** Passes over the ticks whose time has gone by, up to a most. Returns how many. */
    long passOverdue(long most, long nowNanos) {
        long firstAhead = rate.covering(Duration.ofNanos(nowNanos - startNanos));
        long passed = Math.max(0, Math.min(most, firstAhead - ticks));
        ticks += passed;
        return passed;
    }
}
