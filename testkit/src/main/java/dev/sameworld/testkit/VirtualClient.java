package dev.sameworld.testkit;

import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.game.Ticks;
import java.time.Duration;

/** A client that has joined over a wire. */
final class VirtualClient extends SessionClient implements TestClient {
    static final long FRAME_NANOS = Ticks.NANOS_PER_SECOND / 60;

    final Wire wire;
    private boolean paused;

    VirtualClient(SessionClient joined, Wire wire, Timeline time) {
        super(joined);
        this.wire = wire;
        time.every(FRAME_NANOS, () -> {
            if (!paused) {
                update();
            }
            return connected();
        });
    }

    /** Whether it is worth waiting for. */
    boolean live() {
        return connected() && !paused && !wire.down.broken();
    }

    @Override
    public void setLink(Link link) {
        wire.up.setLink(link);
        wire.down.setLink(link);
    }

    @Override
    public void stall(Duration duration) {
        wire.up.stall(Link.nanos("stall", duration));
        wire.down.stall(duration.toNanos());
    }

    @Override
    public void cut() {
        cutSilently();
        wire.up.farEnd().close();
        wire.down.farEnd().close();
    }

    @Override
    public void cutSilently() {
        wire.up.sever();
        wire.down.sever();
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        paused = false;
    }

    @Override
    public long bytesReceived() {
        return wire.down.bytes();
    }

    @Override
    public long bytesSent() {
        return wire.up.bytes();
    }
}
