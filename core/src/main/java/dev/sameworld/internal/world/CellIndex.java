package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Place;
import java.util.Arrays;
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

    private static final class Cell {
        long[] ids = new long[4];
        int size;
    }

    private static final class Zone {
        final Map<Long, Cell> cells = new HashMap<>();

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
        if (from != null && to != null && key(from) == key(to) && from.zone().equals(to.zone())) {
            return;
        }
        if (from != null) {
            remove(id, from);
        }
        if (to != null) {
            add(id, to);
        }
    }

    public void clear() {
        zones.clear();
    }

    /** Visits, in no order, every id within the radius and some beyond it. */
    public void forEachCandidate(Place centre, double radius, LongConsumer visitor) {
        Zone zone = zones.get(centre.zone());
        if (zone == null) {
            return;
        }
        int[] from = new int[3];
        int[] to = new int[3];
        double cellsInBox = 1;
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = Math.max(zone.least[axis], cell(coordinate(centre, axis) - radius));
            to[axis] = Math.min(zone.greatest[axis], cell(coordinate(centre, axis) + radius));
            cellsInBox *= Math.max(0, to[axis] - from[axis] + 1);
        }
        if (cellsInBox > zone.cells.size()) {
            zone.cells.values().forEach(cell -> visit(cell, visitor));
            return;
        }
        for (int x = from[0]; cellsInBox > 0 && x <= to[0]; x++) {
            for (int y = from[1]; y <= to[1]; y++) {
                for (int z = from[2]; z <= to[2]; z++) {
                    visit(zone.cells.get(key(x, y, z)), visitor);
                }
            }
        }
    }

    private static void visit(@Nullable Cell cell, LongConsumer visitor) {
        for (int i = 0; cell != null && i < cell.size; i++) {
            visitor.accept(cell.ids[i]);
        }
    }

    private void add(long id, Place place) {
        Zone zone = zones.computeIfAbsent(place.zone(), name -> new Zone());
        for (int axis = 0; axis < 3; axis++) {
            int index = cell(coordinate(place, axis));
            zone.least[axis] = Math.min(zone.least[axis], index);
            zone.greatest[axis] = Math.max(zone.greatest[axis], index);
        }
        Cell cell = zone.cells.computeIfAbsent(key(place), key -> new Cell());
        if (cell.size == cell.ids.length) {
            cell.ids = Arrays.copyOf(cell.ids, 2 * cell.size);
        }
        cell.ids[cell.size++] = id;
    }

    private void remove(long id, Place place) {
        Zone zone = requireNonNull(zones.get(place.zone()));
        Cell cell = requireNonNull(zone.cells.get(key(place)));
        int index = cell.size - 1;
        while (cell.ids[index] != id) {
            index--;
        }
        cell.ids[index] = cell.ids[--cell.size];
        if (cell.size == 0) {
            zone.cells.remove(key(place));
        }
        if (zone.cells.isEmpty()) {
            zones.remove(place.zone());
        }
    }

    private int cell(double coordinate) {
        return (int) Math.max(-AXIS_LIMIT, Math.min(AXIS_LIMIT, Math.floor(coordinate / cellSize)));
    }

    private static double coordinate(Place place, int axis) {
        return axis == 0 ? place.x() : axis == 1 ? place.y() : place.z();
    }

    private long key(Place place) {
        return key(cell(place.x()), cell(place.y()), cell(place.z()));
    }

    private static long key(long x, long y, long z) {
        // An odd multiplier keeps keys distinct, and spreads them for Long.hashCode.
        return ((x << (2 * AXIS_BITS)) + (y << AXIS_BITS) + z) * 0x9E3779B97F4A7C15L;
    }
}
