package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.Ticks;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/** When to dial next, and when to give up. */
final class Backoff {
    private static final long FIRST_NANOS = 250_000_000;
    private static final long LONGEST_NANOS = 5 * Ticks.NANOS_PER_SECOND;
    private static final Set<Disconnected.Reason> PASSING = EnumSet.of(
            Disconnected.Reason.CONNECTION_LOST,
            Disconnected.Reason.TIMED_OUT,
            Disconnected.Reason.SERVER_STOPPED,
            Disconnected.Reason.UNAVAILABLE,
            Disconnected.Reason.ADDRESS_LIMIT);

    private final Dialer dialer;
    private final Duration patience;
    private long ceilingNanos;
    private long sinceNanos;
    private long dueNanos;
    private boolean movedBefore;

    Backoff(Dialer dialer, Duration patience) {
        this.dialer = dialer;
        this.patience = dialer.mayRedial() ? patience : Duration.ZERO;
        reset();
    }

    /** The client is in a room. */
    void reset() {
        ceilingNanos = 0;
        movedBefore = false;
        dueNanos = dialer.nanoTime();
    }

    /** Returns whether to try again. */
    boolean failed(Disconnected why) {
        return PASSING.contains(why.reason()) && waitWithin(patience);
    }

    /** A first move is followed at once. Returns false if rooms have sent the client round for too long. */
    boolean moved(Duration longest) {
        boolean again = movedBefore;
        movedBefore = true;
        return !again || waitWithin(longest);
    }

    private boolean waitWithin(Duration longest) {
        long now = dialer.nanoTime();
        sinceNanos = ceilingNanos == 0 ? now : sinceNanos;
        ceilingNanos = ceilingNanos == 0 ? FIRST_NANOS : Math.min(LONGEST_NANOS, 2 * ceilingNanos);
        Duration wait = Duration.ofNanos((long) (ceilingNanos * (1 + dialer.jitter()) / 2));
        Duration left = longest.minusNanos(now - sinceNanos);
        // The last try is made just as the time runs out.
        dueNanos = now + (wait.compareTo(left) < 0 ? wait : left).toNanos();
        return left.compareTo(Duration.ZERO) > 0;
    }

    /** The next try is at another node, which the last failure says nothing about. */
    void shorten() {
        dueNanos = dialer.nanoTime() + (long) (FIRST_NANOS * (1 + dialer.jitter()) / 2);
    }

    boolean due() {
        return dialer.nanoTime() - dueNanos >= 0;
    }
}
