package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.WorldReader;
import java.time.Duration;
import java.util.function.Supplier;

/** A replica as the game reads it: on the synchronised clock, and either as confirmed or as it is to be drawn. */
final class ClientWorld extends WorldReader {
    private final Smoother smoother;
    private final Supplier<Duration> clock;
    private final boolean smoothed;

    ClientWorld(Replica replica, Supplier<Duration> clock, boolean smoothed) {
        super(replica.world);
        this.smoother = replica.smoother;
        this.clock = clock;
        this.smoothed = smoothed;
    }

    @Override
    public Duration time() {
        return clock.get();
    }

    @Override
    protected Object shown(long id, ComponentType type, Object stored) {
        return super.shown(id, type, smoothed ? smoother.shown(id, type, stored) : stored);
    }
}
