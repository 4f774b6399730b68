package dev.sameworld.internal.save;

import org.jspecify.annotations.Nullable;

/** The store is not working just now. Players are shown the message, so paths and hosts belong in the cause. */
public final class StoreFailure extends RuntimeException {
    /** The problem is a clause, such as "the disk is full". */
    public StoreFailure(String problem, @Nullable Throwable cause) {
        super(problem, cause);
    }

    /** What players may be told of any failure to read or write. */
    public static String describe(Throwable failure) {
        return failure instanceof StoreFailure ? String.valueOf(failure.getMessage()) : "the store has failed";
    }
}
