package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.prediction.Pen;
import dev.sameworld.internal.world.WorldReader;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;

/** Whichever replica a session shows, on the synchronised clock. */
final class ClientWorld extends WorldReader {
    enum Kind {
        CONFIRMED,
        /** With the layers on top. */
        PREDICTED,
        /** That, smoothed. */
        DRAWN
    }

    private final ClientSession session;
    private final Kind kind;

    ClientWorld(ClientSession session, Kind kind) {
        this.session = session;
        this.kind = kind;
    }

    @Override
    protected WorldState state() {
        return kind == Kind.CONFIRMED ? session.state() : session.leg().world();
    }

    @Override
    public Duration time() {
        return session.leg().roomTime();
    }

    @Override
    protected Object shown(long id, ComponentType type, Object stored) {
        return super.shown(id, type, kind == Kind.DRAWN ? session.leg().draw(id, type, stored, Pen.VALUES) : stored);
    }
}
