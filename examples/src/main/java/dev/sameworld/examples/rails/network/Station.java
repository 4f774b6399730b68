package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.MaxLength;
import java.util.List;

/** It lies wherever the tracks with its platforms do. */
public record Station(@MaxLength(Station.LONGEST_NAME) String name) implements Part {
    public static final int LONGEST_NAME = 24;

    @Override
    public List<Entity> references() {
        return List.of();
    }
}
