package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.Bounds;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Pings a peer, and gives up on one that does not answer. Only a pong counts, as a peer that has stopped reading may
 * well go on sending. It is used on the socket's event loop.
 */
final class Heartbeat {
    /** Counting pings rather than time keeps a pause of this process from ending every link. */
    private static final int PINGS_PER_TIMEOUT = 3;

    private final SocketPeer peer;
    private final Duration timeout;
    private final Consumer<Disconnected> disconnect;
    private final Future<?> beats;
    private int unanswered;

    Heartbeat(SocketPeer peer, Duration timeout, Consumer<Disconnected> disconnect) {
        this.peer = peer;
        this.timeout = timeout;
        this.disconnect = disconnect;
        long intervalNanos = TimeUnit.NANOSECONDS.convert(timeout) / PINGS_PER_TIMEOUT;
        this.beats = peer.loop().scheduleWithFixedDelay(this::beat, intervalNanos, intervalNanos, TimeUnit.NANOSECONDS);
    }

    private void beat() {
        if (peer.closing()) {
            stop();
        } else if (unanswered++ < PINGS_PER_TIMEOUT) {
            peer.ping();
        } else {
            disconnect.accept(new Disconnected(
                    Disconnected.Reason.TIMED_OUT,
                    "the client answered no ping" + Bounds.cite("idleTimeout", timeout)));
        }
    }

    void answered() {
        unanswered = 0;
    }

    void stop() {
        beats.cancel(false);
    }
}
