package dev.sameworld.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The options of a join. */
public interface Joining {
    /** Joins as the player who had this {@link Client#credential}. Without one, the server makes a new guest. */
    Joining credential(String secret);

    Joining asSpectator();

    /** The room's options, which count only if this join creates it. */
    Joining options(Object roomOptions);

    /** How long the join may go without a word from the server. The default is 10 s. */
    Joining timeout(Duration silence);

    /** The default is the JDK's WebSocket, which Android lacks. A room in this process uses none. */
    Joining transport(Transport carrier);

    /**
     * Blocks until the first view is whole.
     *
     * @throws Disconnected if the join fails
     */
    Client join();

    /** The future completes on a thread of its own: hand the client to the render loop. Cancelling it gives up the join. */
    CompletableFuture<Client> joinAsync();
}
