package dev.sameworld.internal.room;

import dev.sameworld.internal.game.Ticks;
import java.time.Duration;

/** Spreads what a client sends once a tick, and what arrives in bunches, over ticks again. The backlog is about as deep as the link's jitter. */
final class Cadence {
    /** Anything deeper is what a stall let through, and is caught up with at once. */
    private static final Duration DEEPEST = Duration.ofMillis(150);

    /** Depth that was not needed for this long is given up. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    int waiting;

    /** How many may yet run in this tick. */
    long left;

    private final long deepest;
    private final long patience;
    private long ticksWatched;
    private int shallowest = Integer.MAX_VALUE;
    private int surplus;

    Cadence(Ticks ticks) {
        this.deepest = ticks.covering(DEEPEST);
        this.patience = ticks.covering(PATIENCE);
    }

    void startTick(long runnable) {
        left = Math.max(surplus > 0 ? 2 : 1, runnable - deepest);
    }

    void endTick() {
        surplus = Math.min(waiting, Math.max(0, surplus - 1));
        shallowest = Math.min(shallowest, waiting);
        if (++ticksWatched == patience) {
            surplus = shallowest;
            shallowest = Integer.MAX_VALUE;
            ticksWatched = 0;
        }
    }
}
