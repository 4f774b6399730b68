package dev.sameworld.internal.game;

import dev.sameworld.Viewpoint;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/**
 * A player's or spectator's state in the room's world.
 *
 * @param order rises with each who comes
 * @param map the room's map when the player was last in it
 */
public record Member(
        String identity,
        boolean spectator,
        Presence presence,
        long order,
        String map,
        Viewpoint viewpoint,
        Set<String> groups) {
    public enum Presence {
        CONNECTED,
        DROPPED,
        /** Has arrived from another room, and the client has yet to follow. */
        EXPECTED,
        /** On the way to another room, which has yet to answer. */
        TRAVELLING,
        /** Leaving, or parked in the save. */
        AWAY
    }

    public Member withPresence(Presence now) {
        return new Member(identity, spectator, now, order, map, viewpoint, groups);
    }

    public Member withoutIdentity() {
        return new Member("", spectator, presence, order, map, viewpoint, groups);
    }

    public Member withOrder(long now) {
        return new Member(identity, spectator, presence, now, map, viewpoint, groups);
    }

    public Member withMap(String now) {
        return new Member(identity, spectator, presence, order, now, viewpoint, groups);
    }

    public Member withViewpoint(Viewpoint now) {
        return new Member(identity, spectator, presence, order, map, now, groups);
    }

    public Member withGroups(Set<String> now) {
        return new Member(
                identity, spectator, presence, order, map, viewpoint, Collections.unmodifiableSet(new TreeSet<>(now)));
    }
}
