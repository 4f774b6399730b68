package dev.sameworld.internal.game;

import java.util.Map;
import java.util.Optional;

/** What rules have decided about their room. It lives in the world, so it rolls back with the rest. */
public record RoomStatus(boolean locked, Optional<Capacity> capacity, Map<String, String> metadata) {
    public record Capacity(int players, int spectators) {
        public Capacity {
            if (players < 0 || spectators < 0) {
                throw new IllegalArgumentException("a capacity cannot be negative");
            }
        }
    }
}
