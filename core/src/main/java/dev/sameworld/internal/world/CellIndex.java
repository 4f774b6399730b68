package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Place;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Sorts ids into cubic cells, zone by zone, to find those that may be near a place. */
public final class CellIndex {
    private static final double DEFAULT_CELL_SIZE = 16;

    /** A cell's three coordinates share one long. What lies further out shares the outermost cells. */
    private static final int AXIS_BITS = 21;

    private static final int AXIS_LIMIT = (1 << (AXIS_BITS - 1)) - 1;

    private static final class Zone {
        final CellTable cells = new CellTable();

        /** The cells ever used on each axis, so that a flat world is searched in one layer. */
        final int[] least = {AXIS_LIMIT, AXIS_LIMIT, AXIS_LIMIT};

        final int[] greatest = {-AXIS_LIMIT, -AXIS_LIMIT, -AXIS_LIMIT};
    }

    private final double cellSize;
    private final Map<String, Zone> zones = new HashMap<>();

    /** Searches are quickest at about the usual radius, which is 0 if there is none. */
    public CellIndex(double usualRadius) {
        this.cellSize = usualRadius > 0 ? usualRadius : DEFAULT_CELL_SIZE;
    }

    /** Null stands for nowhere. */
    public void move(long id, @Nullable Place from, @Nullable Place to) {
        if (from != null) {
            remove(id, from.zone(), cellAt(from.x(), from.y(), from.z()));
        }
        if (to != null) {
            add(id, to.zone(), cellAt(to.x(), to.y(), to.z()));
        }
    }

    /** Visits, in no order, every id within the radius and some beyond it. */
    public void forEachCandidate(Place centre, double radius, LongConsumer visitor) {
        Zone zone = zones.get(centre.zone());
        if (zone == null) {
            return;
        }
        long lowest = cellAt(centre.x() - radius, centre.y() - radius, centre.z() - radius);
        long highest = cellAt(centre.x() + radius, centre.y() + radius, centre.z() + radius);
        int[] from = new int[3];
        int[] to = new int[3];
        double cellsInBox = 1;
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = Math.max(zone.least[axis], along(lowest, axis));
            to[axis] = Math.min(zone.greatest[axis], along(highest, axis));
            cellsInBox *= Math.max(0, to[axis] - from[axis] + 1);
        }
        if (cellsInBox > zone.cells.size()) {
            zone.cells.forEach(visitor);
            return;
        }
        for (int x = from[0]; cellsInBox > 0 && x <= to[0]; x++) {
            for (int y = from[1]; y <= to[1]; y++) {
                for (int z = from[2]; z <= to[2]; z++) {
                    zone.cells.forEachIn(cell(x, y, z), visitor);
                }
            }
        }
    }

    void add(long id, String zoneName, long cell) {
        Zone zone = zones.computeIfAbsent(zoneName, name -> new Zone());
        for (int axis = 0; axis < 3; axis++) {
            zone.least[axis] = Math.min(zone.least[axis], along(cell, axis));
            zone.greatest[axis] = Math.max(zone.greatest[axis], along(cell, axis));
        }
        zone.cells.add(cell, id);
    }

    void remove(long id, String zoneName, long cell) {
        Zone zone = requireNonNull(zones.get(zoneName));
        zone.cells.remove(cell, id);
        if (zone.cells.size() == 0) {
            zones.remove(zoneName);
        }
    }

    /** Never negative. */
    long cellAt(double x, double y, double z) {
        return cell(step(x), step(y), step(z));
    }

    private int step(double coordinate) {
        return (int) Math.max(-AXIS_LIMIT, Math.min(AXIS_LIMIT, Math.floor(coordinate / cellSize)));
    }

    private static long cell(long x, long y, long z) {
        return (x + AXIS_LIMIT) | ((y + AXIS_LIMIT) << AXIS_BITS) | ((z + AXIS_LIMIT) << (2 * AXIS_BITS));
    }

    private static int along(long cell, int axis) {
        return ((int) (cell >>> (axis * AXIS_BITS)) & ((1 << AXIS_BITS) - 1)) - AXIS_LIMIT;
    }
}
