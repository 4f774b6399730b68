package dev.sameworld.internal.grid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The chunks that a viewer is to have, as offsets from the one that they are in, nearest first. */
public final class Neighbourhood {
    private record Offset(int x, int y, int z, long apart) {}

    private final GridShape shape;
    private final List<Offset> offsets = new ArrayList<>();

    Neighbourhood(GridShape shape, double sightInCells, int most) {
        this.shape = shape;
        // Distances are between the chunks' centres, and a viewer can be at the edge of theirs.
        double radius = sightInCells + Math.max(shape.sizeX(), Math.max(shape.sizeY(), shape.sizeZ()));
        double reachX = Math.floor(radius / shape.sizeX());
        double reachY = Math.floor(radius / shape.sizeY());
        double reachZ = shape.flat() ? 0 : Math.floor(radius / shape.sizeZ());
        if ((2 * reachX + 1) * (2 * reachY + 1) * (2 * reachZ + 1) > 2.0 * most) {
            throw new IllegalArgumentException("the sight distance of " + shape.name()
                    + " takes in too many chunks; shorten it, or make them larger");
        }
        for (int x = (int) -reachX; x <= reachX; x++) {
            for (int y = (int) -reachY; y <= reachY; y++) {
                for (int z = (int) -reachZ; z <= reachZ; z++) {
                    if (shape.apart(x, y, z) <= radius * radius) {
                        offsets.add(new Offset(x, y, z, shape.apart(x, y, z)));
                    }
                }
            }
        }
        offsets.sort(Comparator.comparingLong(Offset::apart));
    }

    /** How many go to a client that keeps this many. Equally far ones go all or none, or it might drop one that is then sent again. */
    public int countWithin(int kept) {
        int count = Math.min(kept, offsets.size());
        while (count > 0
                && count < offsets.size()
                && offsets.get(count).apart() == offsets.get(count - 1).apart()) {
            count--;
        }
        return count;
    }

    /** The square of the distance to the chunk with this rank. */
    public long apart(int rank) {
        return offsets.get(rank).apart();
    }

    /** The id of the chunk with this rank, or 0 if the grid does not reach there. */
    public long around(long centre, int rank) {
        Offset offset = offsets.get(rank);
        int x = GridShape.along(centre, 0) + offset.x();
        int y = GridShape.along(centre, 1) + offset.y();
        int z = GridShape.along(centre, 2) + offset.z();
        return shape.holds(x, y, z) ? shape.id(x, y, z) : 0;
    }
}
