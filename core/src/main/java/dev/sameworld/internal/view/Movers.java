package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Place;
import dev.sameworld.internal.form.Hashes;
import dev.sameworld.internal.world.WorldState;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where the entities that one send touched now are, so that a view which stands still need not search the world. Every
 * view asks in every send, so it is a few flat arrays, in which an entity goes by its rank among {@link #ids}.
 */
final class Movers {
    /** Sorting them into cells costs about as much as this many passes over them. */
    private static final int PASSES_BEFORE_SORTING = 8;

    final IdSet ids = new IdSet();

    private final long[] idOf;
    private final int[] zoneHashes;
    private final double[] coordinates;

    /** The search that is to pass over each. */
    private final int[] knownIn;

    private int search = 1;
    private @Nullable Buckets sorted;

    Movers(WorldState world, long[] sortedIds) {
        idOf = sortedIds;
        zoneHashes = new int[idOf.length];
        coordinates = new double[3 * idOf.length];
        knownIn = new int[idOf.length];
        for (int rank = 0; rank < idOf.length; rank++) {
            Place place = requireNonNull(world.place(idOf[rank]));
            ids.add(idOf[rank]);
            zoneHashes[rank] = place.zone().hashCode();
            coordinates[3 * rank] = place.x();
            coordinates[3 * rank + 1] = place.y();
            coordinates[3 * rank + 2] = place.z();
        }
    }

    /** As {@link Place#distanceTo} has it, but for zones. */
    double distance(int rank, Place from) {
        double dx = from.x() - coordinates[3 * rank];
        double dy = from.y() - coordinates[3 * rank + 1];
        double dz = from.z() - coordinates[3 * rank + 2];
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    void leaveOutOfNextSearch(int rank) {
        knownIn[rank] = search;
    }

    /** Visits at least those within the radius, and some of them twice. */
    void search(Place centre, double radius, LongConsumer visitor) {
        int zone = centre.zone().hashCode();
        IntConsumer sieve = rank -> {
            if (knownIn[rank] != search && distance(rank, centre) <= radius && zoneHashes[rank] == zone) {
                visitor.accept(idOf[rank]);
            }
        };
        if (sorted == null && search > PASSES_BEFORE_SORTING && radius > 0) {
            sorted = new Buckets(radius);
        }
        if (sorted == null || !sorted.forEachNear(zone, centre, radius, sieve)) {
            for (int rank = 0; rank < idOf.length; rank++) {
                sieve.accept(rank);
            }
        }
        search++;
    }

    /** The ranks, sorted into buckets by a hash of their cells that keeps a row along x together. */
    private final class Buckets {
        private final double size;
        private final int mask = Integer.highestOneBit(4 * idOf.length + 1) - 1;
        private final int[] starts = new int[mask + 3];
        private final int[] ranks = new int[idOf.length];

        /** So that a flat world is searched in one layer. */
        private final int[] least = {Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE};

        private final int[] greatest = {Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE};

        Buckets(double size) {
            this.size = size;
            int[] buckets = new int[ranks.length];
            for (int rank = 0; rank < ranks.length; rank++) {
                buckets[rank] = bucket(zoneHashes[rank], noteCell(rank, 0), noteCell(rank, 1), noteCell(rank, 2));
                starts[buckets[rank] + 2]++;
            }
            for (int bucket = 2; bucket < starts.length; bucket++) {
                starts[bucket] += starts[bucket - 1];
            }
            for (int rank = 0; rank < ranks.length; rank++) {
                ranks[starts[buckets[rank] + 1]++] = rank;
            }
        }

        private int noteCell(int rank, int axis) {
            int cell = cell(coordinates[3 * rank + axis]);
            least[axis] = Math.min(least[axis], cell);
            greatest[axis] = Math.max(greatest[axis], cell);
            return cell;
        }

        /** Returns false, and visits none, if there are more cells to look in than buckets. */
        boolean forEachNear(int zone, Place centre, double radius, IntConsumer visitor) {
            long fromX = Math.max(least[0], cell(centre.x() - radius));
            long fromY = Math.max(least[1], cell(centre.y() - radius));
            long fromZ = Math.max(least[2], cell(centre.z() - radius));
            long alongX = Math.max(0, Math.min(greatest[0], cell(centre.x() + radius)) - fromX + 1);
            long alongY = Math.max(0, Math.min(greatest[1], cell(centre.y() + radius)) - fromY + 1);
            long alongZ = Math.max(0, Math.min(greatest[2], cell(centre.z() + radius)) - fromZ + 1);
            if ((double) alongX * alongY * alongZ > mask) {
                return false;
            }
            for (long y = fromY; alongX > 0 && alongZ > 0 && y < fromY + alongY; y++) {
                for (long z = fromZ; z < fromZ + alongZ; z++) {
                    int first = bucket(zone, fromX, y, z);
                    int end = first + (int) alongX;
                    forEachIn(first, Math.min(end, mask + 1), visitor);
                    forEachIn(0, Math.max(0, end - mask - 1), visitor);
                }
            }
            return true;
        }

        private void forEachIn(int firstBucket, int endBucket, IntConsumer visitor) {
            for (int i = starts[firstBucket]; i < starts[endBucket]; i++) {
                visitor.accept(ranks[i]);
            }
        }

        private int cell(double coordinate) {
            return (int) Math.floor(coordinate / size);
        }

        private int bucket(int zone, long x, long y, long z) {
            return (int) (Hashes.mix((y << Integer.SIZE) + z + 31L * zone) + x) & mask;
        }
    }
}
