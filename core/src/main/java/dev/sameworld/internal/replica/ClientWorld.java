package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.WorldReader;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;

/** Whichever replica a session shows, on the synchronised clock, and either as confirmed or as it is to be drawn. */
final class ClientWorld extends WorldReader {
    private final ClientSession session;
    private final boolean smoothed;

    ClientWorld(ClientSession session, boolean smoothed) {
        this.session = session;
        this.smoothed = smoothed;
    }

    @Override
    protected WorldState state() {
        return session.state();
    }

    @Override
    public Duration time() {
        return session.leg().roomTime();
    }

    @Override
    protected Object shown(long id, ComponentType type, Object stored) {
        return super.shown(id, type, smoothed ? session.leg().replica.smoother.shown(id, type, stored) : stored);
    }
}
