package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Something that is on its way to a room, which may have to be opened for it. Its methods run on any thread but {@link #enter}. */
interface Visit {
    /** What a new room is made with. */
    record Creation(@Nullable Object options, Map<String, String> metadata) {
        Creation(@Nullable Object options) {
            this(options, Map.of());
        }
    }

    /** Runs in one of the room's ticks. It calls {@code bounce} if the room turns out unable to deal with it. */
    void enter(Room room, Consumer<Disconnected> bounce);

    /** Asked once it is known that there is no such room. Throws {@link Disconnected} if none may be made. */
    Creation create();

    void turnAway(Disconnected why);

    /** The room is another node's. */
    void goTo(Cluster cluster, String node);
}
