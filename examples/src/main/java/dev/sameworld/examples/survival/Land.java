package dev.sameworld.examples.survival;

import dev.sameworld.Range;
import dev.sameworld.Step;

/** The valley and what is in it. Distances are in metres: x to the east, y to the south. */
public final class Land {
    /** The step is a power of two, so that what stands on the grid reaches clients exactly and they collide as the server does. */
    public record Position(
            @Step(1.0 / 64) double x, @Step(1.0 / 64) double y) {
        public double distanceTo(Position other) {
            return Ground.length(other.x - x, other.y - y);
        }

        public dev.sameworld.Place place() {
            return dev.sameworld.Place.of(x, y);
        }
    }

    public enum Height {
        /** Can be walked through. */
        FLAT,
        /** Stops walkers, but can be reached over. */
        LOW,
        /** Blocks the line of use too. */
        TALL
    }

    /** The circle that a still thing takes up. */
    public record Footprint(
            @Range(min = 0, max = Ground.WIDEST) double radius, Height height) {}

    /** A singleton: the circle that nobody can leave. */
    public record Valley(double radius) {}

    /** Ground too steep to stand on. */
    public record Crag() {}

    public record Water() {}

    public record Pickup(String item, int count) {}

    /** Its kind is a source in the catalog. */
    public record Resource(String kind, int left) {}

    /** The timer after which a resource is whole again. */
    public record Regrowing() {}

    /** Its kind is a buildable in the catalog. */
    public record Structure(String kind) {}

    /** The timer for which a fire is alight. */
    public record Burning() {}

    /** A place that is colder or warmer than the rest by this many degrees. */
    public record WeatherZone(double radius, int celsius) {}

    public enum Species {
        HARE,
        DEER,
        WOLF
    }

    public record Animal(Species species, int wounds) {}

    /** A den, which keeps this many of its animals alive. */
    public record Spawner(Species species, int most) {}

    private Land() {}
}
