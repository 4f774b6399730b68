package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Place;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts ids into cubic cells, zone by zone, to find those that may be near a place. It also knows each one's spot in its cell,
 * so a search tells most distances well enough without going to the entities, which lie all over memory.
 */
public final class CellIndex {
    public interface Visitor {
        /** The distance from the search's centre lies between these two. */
        void visit(long id, double atLeast, double atMost);
    }

    private static final double DEFAULT_CELL_SIZE = 16;

    /** A cell's three coordinates share one long. What lies further out shares the outermost cells. */
    private static final int AXIS_BITS = 21;

    private static final int AXIS_LIMIT = (1 << (AXIS_BITS - 1)) - 1;

    /** A cell has 32 spots along each side. */
    private static final int SPOT_BITS = 5;

    private static final int SPOT_MASK = (1 << SPOT_BITS) - 1;

    /** A little over half of a cube's diagonal, in its sides. */
    private static final double SPOT_REACH = 0.87;

    private static final class Zone {
        final CellTable cells = new CellTable();

        /** The cells ever used on each axis, so that a flat world is searched in one layer. */
        final int[] least = {AXIS_LIMIT, AXIS_LIMIT, AXIS_LIMIT};

        final int[] greatest = {-AXIS_LIMIT, -AXIS_LIMIT, -AXIS_LIMIT};
    }

    private final double spotSize;
    private final double spotsInOne;
    private final Map<String, Zone> zones = new HashMap<>();

    /** Searches are quickest at about the usual radius, which is 0 if there is none. */
    public CellIndex(double usualRadius) {
        this.spotSize = (usualRadius > 0 ? usualRadius : DEFAULT_CELL_SIZE) / (1 << SPOT_BITS);
        this.spotsInOne = 1 / spotSize;
    }

    /** Null stands for nowhere. */
    public void move(long id, @Nullable Place from, @Nullable Place to) {
        if (from != null
                && (to == null || cellAt(from) != cellAt(to) || !from.zone().equals(to.zone()))) {
            remove(id, from);
        } else if (from != null && to != null && spotAt(from) == spotAt(to)) {
            return;
        }
        if (to != null) {
            put(id, to);
        }
    }

    /** Visits, in no order, every id within the radius and some beyond it. */
    public void forEachCandidate(Place centre, double radius, LongConsumer visitor) {
        search(centre, radius, (id, atLeast, atMost) -> visitor.accept(id));
    }

    /** The same, with their distances. */
    public void search(Place centre, double radius, Visitor visitor) {
        Zone zone = zones.get(centre.zone());
        if (zone == null) {
            return;
        }
        int fromX = Math.max(zone.least[0], cellAlong(centre.x() - radius));
        int fromY = Math.max(zone.least[1], cellAlong(centre.y() - radius));
        int fromZ = Math.max(zone.least[2], cellAlong(centre.z() - radius));
        int toX = Math.min(zone.greatest[0], cellAlong(centre.x() + radius));
        int toY = Math.min(zone.greatest[1], cellAlong(centre.y() + radius));
        int toZ = Math.min(zone.greatest[2], cellAlong(centre.z() + radius));
        if (toX < fromX || toY < fromY || toZ < fromZ) {
            return;
        }
        CellTable.Visitor sieve = (cell, list) -> sift(cell, list, centre, radius, visitor);
        if ((toX - fromX + 1.0) * (toY - fromY + 1.0) * (toZ - fromZ + 1.0) > zone.cells.size()) {
            zone.cells.forEach(sieve);
            return;
        }
        for (int x = fromX; x <= toX; x++) {
            for (int y = fromY; y <= toY; y++) {
                for (int z = fromZ; z <= toZ; z++) {
                    zone.cells.forEachIn(cell(x, y, z), sieve);
                }
            }
        }
    }

    private void sift(long cell, long[] list, Place centre, double radius, Visitor visitor) {
        boolean outermost =
                Math.max(Math.abs(along(cell, 0)), Math.max(Math.abs(along(cell, 1)), Math.abs(along(cell, 2))))
                        == AXIS_LIMIT;
        double x = firstSpot(cell, 0) - centre.x();
        double y = firstSpot(cell, 1) - centre.y();
        double z = firstSpot(cell, 2) - centre.z();
        double doubt = SPOT_REACH * spotSize;
        double furthestSquared = (radius + doubt) * (radius + doubt);
        for (int place = 1, end = SpotList.end(list); place < end; place += 2) {
            int spot = (int) list[place + 1];
            double dx = x + spotSize * (spot & SPOT_MASK);
            double dy = y + spotSize * ((spot >> SPOT_BITS) & SPOT_MASK);
            double dz = z + spotSize * (spot >> (2 * SPOT_BITS));
            double squared = dx * dx + dy * dy + dz * dz;
            if (outermost) {
                visitor.visit(list[place], 0, Double.POSITIVE_INFINITY);
            } else if (squared <= furthestSquared) {
                double distance = Math.sqrt(squared);
                visitor.visit(list[place], distance - doubt, distance + doubt);
            }
        }
    }

    private void put(long id, Place place) {
        Zone zone = zones.computeIfAbsent(place.zone(), name -> new Zone());
        long cell = cellAt(place);
        for (int axis = 0; axis < 3; axis++) {
            zone.least[axis] = Math.min(zone.least[axis], along(cell, axis));
            zone.greatest[axis] = Math.max(zone.greatest[axis], along(cell, axis));
        }
        zone.cells.put(cell, id, spotAt(place));
    }

    private void remove(long id, Place place) {
        Zone zone = requireNonNull(zones.get(place.zone()));
        zone.cells.remove(cellAt(place), id);
        if (zone.cells.size() == 0) {
            zones.remove(place.zone());
        }
    }

    private long cellAt(Place place) {
        return cell(cellAlong(place.x()), cellAlong(place.y()), cellAlong(place.z()));
    }

    private int spotAt(Place place) {
        return (spotAlong(place.x()) & SPOT_MASK)
                | ((spotAlong(place.y()) & SPOT_MASK) << SPOT_BITS)
                | ((spotAlong(place.z()) & SPOT_MASK) << (2 * SPOT_BITS));
    }

    private int cellAlong(double coordinate) {
        return spotAlong(coordinate) >> SPOT_BITS;
    }

    private int spotAlong(double coordinate) {
        int limit = AXIS_LIMIT << SPOT_BITS;
        return Math.max(-limit, Math.min(limit, (int) Math.floor(coordinate * spotsInOne)));
    }

    /** Where the middle of the cell's first spot is. */
    private double firstSpot(long cell, int axis) {
        return ((along(cell, axis) << SPOT_BITS) + 0.5) * spotSize;
    }

    private static long cell(long x, long y, long z) {
        return (x + AXIS_LIMIT) | ((y + AXIS_LIMIT) << AXIS_BITS) | ((z + AXIS_LIMIT) << (2 * AXIS_BITS));
    }

    private static int along(long cell, int axis) {
        return ((int) (cell >>> (axis * AXIS_BITS)) & ((1 << AXIS_BITS) - 1)) - AXIS_LIMIT;
    }
}
