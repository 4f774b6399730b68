package dev.sameworld.testkit;

import dev.sameworld.client.internal.SessionClient;
import dev.sameworld.internal.game.Ticks;
import java.time.Duration;

/** A client that has joined over virtual wires. */
final class VirtualClient extends SessionClient implements TestClient {
    static final long FRAME_NANOS = Ticks.NANOS_PER_SECOND / 60;

    final Wires wires;
    private boolean paused;

    VirtualClient(SessionClient joined, Wires wires, Timeline time) {
        super(joined);
        this.wires = wires;
        time.every(FRAME_NANOS, () -> {
            if (!paused) {
                update();
            }
            return !closed();
        });
    }

    /** Whether it is worth waiting for. */
    boolean reachable() {
        return !paused && wires.reachable;
    }

    @Override
    public void setLink(Link link) {
        wires.setLink(link);
    }

    @Override
    public void stall(Duration duration) {
        wires.stall(Link.nanos("stall", duration));
    }

    @Override
    public void cut() {
        wires.reachable = false;
        wires.current().cut();
    }

    @Override
    public void cutSilently() {
        wires.reachable = false;
        wires.current().sever();
    }

    @Override
    public void mend() {
        wires.reachable = true;
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        paused = false;
    }
}
