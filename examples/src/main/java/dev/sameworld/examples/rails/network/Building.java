package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;
import java.util.List;

/** It stands beside a track, so far to its left, and sends passengers to the stations near it. */
public record Building(
        Spot spot, @Range(min = -100, max = 100) double offset, Style style) implements Part {
    public enum Style {
        HOUSE,
        FLATS,
        WORKS
    }

    @Override
    public List<Entity> references() {
        return List.of(spot.track());
    }
}
