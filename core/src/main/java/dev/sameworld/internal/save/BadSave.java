package dev.sameworld.internal.save;

import org.jspecify.annotations.Nullable;

/** A save is damaged, or does not fit the game. Trying again will not help, and nothing has been written over it. */
public final class BadSave extends RuntimeException {
    public BadSave(String problem, @Nullable Throwable cause) {
        super(problem, cause);
    }

    static BadSave damaged(String what) {
        return new BadSave("the save is damaged: " + what, null);
    }
}
