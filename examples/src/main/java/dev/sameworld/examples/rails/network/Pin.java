package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;
import java.util.List;

/** A node that keeps its place beside a track, so far to its left. Child tracks end in these. */
public record Pin(Spot spot, @Range(min = -100, max = 100) double offset) implements Part {
    @Override
    public List<Entity> references() {
        return List.of(spot.track());
    }
}
