package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.MaxLength;
import dev.sameworld.Range;
import java.util.List;

/** The stations that its trains call at: round and round, or there and back. */
public record Line(
        @MaxLength(Station.LONGEST_NAME) String name,
        @Range(min = 0, max = 0xffffff) int rgb,
        @MaxLength(Line.MOST_STOPS) List<Entity> stops,
        boolean circular)
        implements Part {
    public static final int MOST_STOPS = 32;

    /** The calls of one round trip. */
    public int calls() {
        return circular ? stops.size() : Math.max(0, 2 * stops.size() - 2);
    }

    /** The station of a train's nth call. */
    public Entity call(int n) {
        int index = n % calls();
        return stops.get(index < stops.size() ? index : calls() - index);
    }

    public Line withStops(List<Entity> others) {
        return new Line(name, rgb, others, circular);
    }

    @Override
    public List<Entity> references() {
        return stops;
    }
}
