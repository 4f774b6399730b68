package dev.sameworld.server.internal;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.net.Entrance;
import dev.sameworld.server.internal.net.Network;
import dev.sameworld.server.internal.net.Service;
import java.time.Duration;
import java.util.function.Function;

/** A service that is listening, and has nothing to finish when it stops but its connections and threads. */
public abstract class RunningService implements AutoCloseable {
    private static final Duration THREADS_WAIT = Duration.ofSeconds(1);

    protected final Network network;
    private final Threads threads = new Threads();
    private final Shutdown shutdown = new Shutdown(threads, this::stop);

    /**
     * @throws IllegalArgumentException if the host is blank or the port out of range
     * @throws java.io.UncheckedIOException if it cannot listen, with a message of one line that is fit to show
     */
    protected RunningService(String host, int port, Limits limits, Function<Threads, Service> service) {
        this(host, port, limits, Entrance.OPEN, service);
    }

    protected RunningService(
            String host, int port, Limits limits, Entrance entrance, Function<Threads, Service> service) {
        network = new Network(host, port, limits, entrance, service.apply(threads), threads.lasting("net"));
    }

    /** Blocks until SIGINT, SIGTERM, an interrupt or {@link #close}. */
    public final void runUntilStopped(Runnable announce) {
        shutdown.stopOnSignal();
        shutdown.awaitSignal(announce);
    }

    @Override
    public final void close() {
        shutdown.run();
    }

    private void stop() throws InterruptedException {
        network.stopListening();
        network.close();
        threads.awaitEnd(THREADS_WAIT);
    }
}
