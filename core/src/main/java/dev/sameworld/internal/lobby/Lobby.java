package dev.sameworld.internal.lobby;

import dev.sameworld.Player;
import dev.sameworld.RoomList;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one game's open rooms. It is all that lists, matches and codes rest on, and only values pass through it,
 * so many servers can share one. What it knows may be late, as each room still decides at its own door. Any thread may call
 * it, and no call blocks.
 */
public interface Lobby {
    /** The most rooms in a list. */
    int MAX_LISTED = 100;

    /**
     * A room that is yet to be made. Whoever is promised a seat in it may be the one to open it.
     *
     * @param author the seeker for whom it was planned
     * @param capacity how many to promise a seat until the room itself says
     * @param options as on the wire, and empty for the defaults
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Plan(String name, Player author, Map<String, String> metadata, int capacity, byte[] options) {}

    /**
     * A player who wants a room with this metadata.
     *
     * @param tried the rooms that have turned them away
     */
    record Seeker(Player player, Map<String, String> filter, Set<String> tried) {}

    /**
     * A seat that counts as taken until the room publishes it, or it is released.
     *
     * @param plan null if the room is open already
     */
    record Promise(String room, @Nullable Plan plan) {}

    /** A room says how it stands now. */
    void publish(RoomList.Room room, Set<Player> members);

    /** The room is closing. */
    void withdraw(String room);

    CompletionStage<RoomList> list(Map<String, String> filter);

    /** The open room that has this code. */
    CompletionStage<Optional<String>> resolve(String code);

    /** Chooses the room where the seeker has a seat already, or else the fullest that has one free. */
    CompletionStage<Optional<Promise>> promise(Seeker seeker);

    /**
     * As {@link #promise(Seeker)}, but takes up the plan if there is no such room, or if the plan is for a private one. It
     * gives nothing only if the plan's code is in use. A seeker who asks twice is given the same promise.
     */
    CompletionStage<Optional<Promise>> promise(Seeker seeker, Plan otherwise);

    /** Does nothing if the promise has been kept. */
    void release(String room, Player player);
}
