package dev.sameworld.server.internal.isle;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.Shutdown;
import dev.sameworld.server.internal.Threads;
import dev.sameworld.server.internal.net.Network;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;

/** A relay that is listening. It has no threads but the network's. */
public final class RunningRelay implements AutoCloseable {
    private static final Duration THREADS_WAIT = Duration.ofSeconds(1);

    private final Threads threads = new Threads();
    private final Shutdown shutdown = new Shutdown(threads, this::stop);
    private final Network network;

    /**
     * @throws IllegalArgumentException if the host is blank or the port out of range
     * @throws UncheckedIOException if it cannot listen, with a message of one line that is fit to show
     */
    public RunningRelay(String host, int port, Dialect dialect, Limits limits) {
        network = new Network(host, port, limits, new RelayService(dialect, limits), threads.lasting("net"));
    }

    /** What a client is given as its relay. */
    public URI address() {
        return URI.create("ws://" + network.address().getRawAuthority());
    }

    /** Blocks until SIGINT, SIGTERM, an interrupt or {@link #close}. */
    public void runUntilStopped(Runnable announce) {
        shutdown.awaitSignal(announce);
    }

    @Override
    public void close() {
        shutdown.run();
    }

    private void stop() throws InterruptedException {
        network.stopListening();
        network.close();
        threads.awaitEnd(THREADS_WAIT);
    }
}
