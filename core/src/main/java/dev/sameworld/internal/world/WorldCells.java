package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Location;
import org.jspecify.annotations.Nullable;

/** A world's spatial index. It is built in id order, at once or in slices, and writes keep up the part that is built. */
final class WorldCells {
    private static final long NOWHERE = -1;

    final CellIndex index;
    private final WorldState world;
    private final @Nullable Location location;
    private long builtThrough;

    WorldCells(WorldState world) {
        this.world = world;
        this.location = world.components().location();
        // Rules search too, and mostly within a small part of what a player sees.
        this.index = new CellIndex(world.components().longestSight() / 4);
    }

    /** Takes in at most this many more entities, and returns whether it then has them all. */
    boolean build(int most) {
        if (location == null || builtThrough == Long.MAX_VALUE) {
            return true;
        }
        Column<Object> located = world.column(location.component());
        for (int left = most; ; left--) {
            long id = located.after(builtThrough);
            if (id < 0) {
                builtThrough = Long.MAX_VALUE;
                return true;
            } else if (left == 0) {
                return false;
            }
            index.add(id, world.zone(id), cellOf(located.get(id)));
            builtThrough = id;
        }
    }

    void written(long id, ComponentType type, @Nullable Object before, @Nullable Object after) {
        if (location == null || id > builtThrough) {
            return;
        }
        if (type == location.component()) {
            long from = cellOf(before);
            long to = cellOf(after);
            if (from != to) {
                String zone = world.zone(id);
                move(id, zone, from, zone, to);
            }
        } else if (type == world.components().zone) {
            long cell = cellOf(world.read(id, location.component()));
            move(id, before == null ? "" : (String) before, cell, world.zone(id), cell);
        }
    }

    private void move(long id, String fromZone, long from, String toZone, long to) {
        if (from != NOWHERE) {
            index.remove(id, fromZone, from);
        }
        if (to != NOWHERE) {
            index.add(id, toZone, to);
        }
    }

    private long cellOf(@Nullable Object value) {
        Location axes = requireNonNull(location);
        return value == null
                ? NOWHERE
                : index.cellAt(axes.coordinate(value, 0), axes.coordinate(value, 1), axes.coordinate(value, 2));
    }
}
