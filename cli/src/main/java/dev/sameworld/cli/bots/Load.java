package dev.sameworld.cli.bots;

import dev.sameworld.client.internal.Route;
import dev.sameworld.internal.message.Find;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a run is to do. The duration starts when the ramp has ended. */
record Load(
        Route route,
        @Nullable Find find,
        Script script,
        int count,
        Duration ramp,
        Duration duration,
        Duration timeout,
        long seed) {
    /** From the start of the run. */
    long joinNanos(int bot) {
        return ramp.toNanos() / count * bot;
    }
}
