package dev.sameworld.internal.world;

import dev.sameworld.Place;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Location;
import org.jspecify.annotations.Nullable;

/** A world's spatial index. It is built in id order, at once or in slices, and writes keep up the part that is built. */
final class WorldCells {

    final CellIndex index;
    private final WorldState world;
    private final @Nullable Location location;
    private long builtThrough;

    WorldCells(WorldState world) {
        this.world = world;
        this.location = world.components().location();

        this.index = new CellIndex(world.components().longestSight());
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
            index.move(id, null, world.place(id));
            builtThrough = id;
        }
    }

    void written(long id, ComponentType type, @Nullable Object before, @Nullable Object after) {
        if (location == null || id > builtThrough) {
            return;
        }
        if (type == location.component()) {
            String zone = world.zone(id);
            index.move(
                    id,
                    before == null ? null : location.place(zone, before),
                    after == null ? null : location.place(zone, after));
        } else if (type == world.components().zone) {
            Place place = world.place(id);
            index.move(id, place == null ? null : place.inZone(before == null ? "" : (String) before), place);
        }
    }
}
