package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import org.jspecify.annotations.Nullable;

/** Whoever chose an arrival's room for it, and so has a say at the door. Both methods run in that room's tick. */
interface Escort {
    /** For a client that named its room. */
    Escort NONE = new Escort() {};

    /** Returns true if it has taken the arrival away, as the room will not have it or no longer suits it. */
    default boolean divert(Room room, @Nullable Disconnected obstacle) {
        return false;
    }

    /** WELCOME comes next. */
    default void seated(Room room) {}
}
