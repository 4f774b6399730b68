package dev.sameworld.server;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.server.internal.RunningServer;
import dev.sameworld.server.internal.page.Pages;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The options of a server. */
public final class ServerBuilder {
    private static final int MAX_PORT = 0xFFFF;
    private static final int MAX_THREADS = 1024;

    private final List<Game> games;
    private String host = "127.0.0.1";
    private int port = 7470;
    private Limits limits = Limits.DEFAULT;
    private int threads = Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));
    private Pages pages = Pages.builtIn();

    ServerBuilder(List<Game> games) {
        if (games.isEmpty()) {
            throw new IllegalArgumentException("a server needs a game; pass one to Server.of");
        }
        this.games = games;
    }

    /** The default is 127.0.0.1, which only this machine can reach. 0.0.0.0 stands for every interface. */
    public ServerBuilder host(String nameOrAddress) {
        if (nameOrAddress.isBlank()) {
            throw new IllegalArgumentException("the host is empty; use 127.0.0.1, or 0.0.0.0 for every interface");
        }
        host = nameOrAddress;
        return this;
    }

    /** The default is 7470, and 0 picks a free one. */
    public ServerBuilder port(int number) {
        if (number < 0 || number > MAX_PORT) {
            throw new IllegalArgumentException(
                    "a port is from 1 to " + MAX_PORT + ", or 0 for any free one, not " + number);
        }
        port = number;
        return this;
    }

    public ServerBuilder limits(Limits bounds) {
        limits = requireNonNull(bounds);
        return this;
    }

    /** How many threads the rooms share. The default is one for each processor, at least 2 and at most 8. */
    public ServerBuilder threads(int count) {
        if (count < 1 || count > MAX_THREADS) {
            throw new IllegalArgumentException("threads must be from 1 to " + MAX_THREADS + ", not " + count);
        }
        threads = count;
        return this;
    }

    /** Serves a folder's files under a prefix such as {@code /} or {@code /plaza}. */
    public ServerBuilder files(String urlPrefix, Path folder) {
        pages = pages.withFiles(urlPrefix, folder);
        return this;
    }

    /**
     * Serves a folder of resources, named as for {@link Class#getResource}: from the anchor's package, unless it starts
     * with a slash. A named module must open the folder's package to {@code dev.sameworld.server}.
     */
    public ServerBuilder resources(String urlPrefix, Class<?> anchor, String resourceFolder) {
        pages = pages.withResources(urlPrefix, anchor, resourceFolder);
        return this;
    }

    /**
     * Returns once the server is listening. It keeps the process alive until it is closed.
     *
     * @throws UncheckedIOException if it cannot listen, with a message of one line that is fit to show
     */
    public Server start() {
        return launch();
    }

    /** Starts, prints the address, and blocks. The server stops cleanly on SIGINT, SIGTERM or an interrupt. */
    public void run() {
        launch().runUntilStopped();
    }

    private RunningServer launch() {
        return new RunningServer(games, host, port, limits, threads, pages);
    }
}
