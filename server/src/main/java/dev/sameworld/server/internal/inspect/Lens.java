package dev.sameworld.server.internal.inspect;

import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as the server has it, or as one player does.
 *
 * @param candidates has a value for each entity that may be seen
 * @param shown for a player: those of some candidates that they have, each with its components
 * @param exact whether every candidate is seen
 */
public record Lens(
        WorldState world,
        Column<?> candidates,
        @Nullable Function<List<Long>, Map<Long, BitSet>> shown,
        boolean exact) {
    public static Lens ofAll(WorldState world) {
        return new Lens(world, world.column(world.components().alive), null, true);
    }

    /** The view is null if it is too large to copy, and must be asked about a few entities at a time. */
    public static Lens of(
            WorldState world, @Nullable Map<Long, BitSet> view, Function<List<Long>, Map<Long, BitSet>> ask) {
        if (view == null) {
            return new Lens(world, world.column(world.components().alive), ask, false);
        }
        Column<BitSet> entities = new Column<>();
        new TreeMap<>(view).forEach((id, components) -> entities.put(id, world.exists(id) ? components : null));
        return new Lens(world, entities, ids -> view, true);
    }

    /** Those of the candidates that are seen, in the same order, each with the components that are. */
    Map<Long, BitSet> look(List<Long> ids) {
        BitSet all = new BitSet();
        all.set(0, world.components().replicated().size());
        Map<Long, BitSet> known = shown == null ? null : shown.apply(ids);
        Map<Long, BitSet> seen = new LinkedHashMap<>();
        for (Long id : ids) {
            BitSet components = known == null ? all : known.get(id);
            if (components != null) {
                seen.put(id, components);
            }
        }
        return seen;
    }
}
