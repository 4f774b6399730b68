package dev.sameworld;

import java.util.concurrent.CompletableFuture;

/** A room's recording, while it is being made. Any thread may use it. */
public interface Recording {
    /** Makes the room's next tick the last one recorded, and returns {@link #ended}. */
    CompletableFuture<Void> stop();

    /** Completes once all is written and the stream is closed, or fails with what stopped the writing. */
    CompletableFuture<Void> ended();
}
