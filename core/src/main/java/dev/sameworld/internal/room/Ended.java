package dev.sameworld.internal.room;

import dev.sameworld.Outcome;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** An outcome: a value, or a failure. */
record Ended<T>(@Nullable T result, @Nullable Throwable error) implements Outcome<T> {
    static <T> Ended<T> of(Callable<@Nullable T> work) {
        try {
            return new Ended<>(work.call(), null);
        } catch (Throwable failure) {
            return new Ended<>(null, failure);
        }
    }

    @Override
    public boolean succeeded() {
        return error == null;
    }

    /** Null only where the game's own type says so: for {@code Void}, or work that returned it. */
    @Override
    @SuppressWarnings("NullAway")
    public T value() {
        if (error instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (error != null) {
            throw new CompletionException(error);
        }
        return result;
    }

    @Override
    public Optional<Throwable> failure() {
        return Optional.ofNullable(error);
    }
}
