package dev.sameworld.examples.survival;

import dev.sameworld.examples.survival.Land.Footprint;
import java.util.Map;
import java.util.Optional;

/** The authoritative data, by id. The server fills it in, and rules and pages alike read it from the world. */
public record Catalog(
        Map<String, Item> items,
        Map<String, Source> sources,
        Map<String, Recipe> recipes,
        Map<String, Buildable> buildables) {

    /**
     * What an inventory can hold.
     *
     * @param food the hunger that eating one takes away
     * @param gear whether it is kept through a death
     */
    public record Item(String name, String hint, int food, boolean gear) {}

    /**
     * A kind of resource node.
     *
     * @param tool the item that doubles its yield
     */
    public record Source(String name, String item, int amount, Optional<String> tool, int regrowSeconds) {}

    /** It makes one of the item that has its id. */
    public record Recipe(Map<String, Integer> cost, boolean needsFire) {}

    /** A new one burns for its seconds, which are 0 if it is no fire. */
    public record Buildable(
            String name, String hint, Map<String, Integer> cost, Footprint footprint, int burnSeconds) {}
}
