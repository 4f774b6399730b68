package dev.sameworld.internal.game;

import dev.sameworld.Viewpoint;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** A player's or spectator's state in the room's world. */
public record Member(boolean spectator, boolean connected, Viewpoint viewpoint, Set<String> groups) {
    public Member withConnected(boolean now) {
        return new Member(spectator, now, viewpoint, groups);
    }

    public Member withViewpoint(Viewpoint now) {
        return new Member(spectator, connected, now, groups);
    }

    public Member withGroups(Set<String> now) {
        return new Member(spectator, connected, viewpoint, Collections.unmodifiableSet(new TreeSet<>(now)));
    }
}
