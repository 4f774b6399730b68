package dev.sameworld.server.internal.content;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.Shutdown;
import dev.sameworld.server.internal.Threads;
import dev.sameworld.server.internal.net.ContentService;
import dev.sameworld.server.internal.net.Network;
import dev.sameworld.server.internal.page.Pages;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;

/** A content server that is listening. It knows a folder, and nothing of games. */
public final class RunningContentServer implements AutoCloseable {
    public static final int USUAL_PORT = 7471;

    private static final Duration THREADS_WAIT = Duration.ofSeconds(1);

    private final Threads threads = new Threads();
    private final Shutdown shutdown = new Shutdown(threads, this::stop);
    private final Network network;

    /**
     * @throws IllegalArgumentException if the host is blank or the port out of range
     * @throws UncheckedIOException if it cannot listen, with a message of one line that is fit to show
     */
    public RunningContentServer(String host, int port, Path repository) {
        ContentService service = new ContentService(Pages.only(repository), threads.daemons("file"));
        network = new Network(host, port, Limits.DEFAULT, service, threads.lasting("net"));
    }

    public URI address() {
        return network.address();
    }

    /** On every interface it has no one address, so each player is to use the host by which they reached the game. */
    public String urlForPlayers() {
        return network.onEveryInterface()
                ? "http://{host}:" + address().getPort() + "/"
                : address().toString();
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
