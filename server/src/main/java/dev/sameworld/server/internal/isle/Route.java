package dev.sameworld.server.internal.isle;

/** Who gets a message. */
sealed interface Route {
    enum Group implements Route {
        OTHERS,
        /** Even if it is the sender. */
        HOST,
        EVERYONE
    }

    /** Nobody, if there is no such peer. */
    record One(int id) implements Route {}
}
