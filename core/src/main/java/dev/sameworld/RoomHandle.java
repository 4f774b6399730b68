package dev.sameworld;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A running room, as code outside it sees it. Any thread may use it. */
public interface RoomHandle {
    String name();

    /** Runs a rule in the room's next tick. The future fails with what it threw, or if the room has ended. */
    <T extends @Nullable Object> CompletableFuture<T> submit(Function<Tx, T> rule);

    /** As of the last tick. */
    Map<String, String> metadata();

    /** As of the last tick. Spectators are not counted. */
    int playerCount();

    /** Completes when the room has closed. */
    CompletableFuture<Void> closed();
}
