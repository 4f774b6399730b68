package dev.sameworld.internal.game;

import java.util.List;

/**
 * The ids under which one player's edits may spawn. They are saved with the world, so an edit that is sent again keeps its ids.
 *
 * @param fresh granted, and above all that have been used, lowest first
 * @param removed of entities that the player's edits have despawned in this login and on this map, oldest first, which an undo may bring back
 */
public record EditorIds(long login, List<Run> fresh, List<Run> removed) {
    public static final EditorIds NONE = new EditorIds(0, List.of(), List.of());

    public record Run(long first, long count) {
        public long end() {
            return first + count;
        }
    }
}
