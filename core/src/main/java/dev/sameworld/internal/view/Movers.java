package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Place;
import dev.sameworld.internal.world.CellIndex;
import dev.sameworld.internal.world.WorldState;
import org.jspecify.annotations.Nullable;

/** Where the entities that one send touched now are, so that a view which stands still need not search the world. */
final class Movers {
    /** Sorting them into cells costs about as much as this many passes over them. */
    private static final int PASSES_BEFORE_SORTING = 8;

    private final long[] ids;
    private final Place[] places;
    private final double usualRadius;
    private int passes;
    private @Nullable CellIndex cells;

    Movers(WorldState world, long[] ids) {
        this.ids = ids;
        this.places = new Place[ids.length];
        this.usualRadius = world.components().longestSight();
        for (int i = 0; i < ids.length; i++) {
            places[i] = requireNonNull(world.place(ids[i]));
        }
    }

    /** Visits at least those within the radius. */
    void search(Place centre, double radius, CellIndex.Visitor visitor) {
        if (passes++ >= PASSES_BEFORE_SORTING) {
            cells().search(centre, radius, visitor);
            return;
        }
        for (int i = 0; i < ids.length; i++) {
            double distance = centre.distanceTo(places[i]);
            if (distance <= radius) {
                visitor.visit(ids[i], distance, distance);
            }
        }
    }

    private CellIndex cells() {
        if (cells == null) {
            cells = new CellIndex(usualRadius);
            for (int i = 0; i < ids.length; i++) {
                cells.move(ids[i], null, places[i]);
            }
        }
        return cells;
    }
}
