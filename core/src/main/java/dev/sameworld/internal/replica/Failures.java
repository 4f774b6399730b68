package dev.sameworld.internal.replica;

import org.jspecify.annotations.Nullable;

/** Holds what the game's callbacks throw until the frame's work is done, so that none is skipped and nothing is hidden. */
final class Failures {
    private @Nullable Throwable first;

    void guard(Runnable callback) {
        try {
            callback.run();
        } catch (RuntimeException | Error e) {
            add(e);
        }
    }

    void add(Throwable failure) {
        first = first == null ? failure : first;
    }

    void throwFirst() {
        Throwable failure = first;
        first = null;
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        }
    }
}
