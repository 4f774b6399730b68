package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Range;

/** A place along a track, from 0 at its first node to 1 at its second. */
public record Spot(Entity track, @Range(min = 0, max = 1) double at) {
    /** Places that differ by less than this differ by rounding alone. */
    public static final double ROUNDING = 1e-9;
}
