package dev.sameworld.server.internal.net;

/** What a port is for. The network bounds and decodes, and this answers. It is called on every event loop at once. */
public interface Service {
    /** A request with a longer body is refused. */
    int maxBodyBytes();

    /** Sees a request before its body, and may add headers to whatever answers it. Returns false if it has refused it. */
    boolean screen(Exchange exchange);

    /** Answers or upgrades a whole request, now or later. */
    void answer(Exchange exchange);

    /** Runs once a second. */
    void sweep();

    /** Runs once the last socket has closed. */
    default void close() {}
}
