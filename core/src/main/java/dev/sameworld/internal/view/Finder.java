package dev.sameworld.internal.view;

import dev.sameworld.Audience;
import dev.sameworld.Place;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.world.CellIndex;
import dev.sameworld.internal.world.WorldState;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds, in the world's own columns, the entities that a view might get. It serves one send, for all the views that leave
 * out the same components, and works out nothing until one of them asks.
 */
final class Finder {
    /** No index is worth its upkeep for so few entities, if they are also a small share of those that it would hold. */
    private static final int FEW = 1024;

    private static final int SMALL_SHARE = 8;

    /** The entities that no search by distance is sure to find. */
    @SuppressWarnings("ArrayRecordComponent")
    record Distant(long[] seenEverywhere, long[] followingClients, boolean anyLimitedOnlyByRange) {}

    private final WorldState world;
    private final Edition edition;
    private final IndexLease lease;

    /** The sight of an entity that has a location, and no other component that sets one. */
    private final double usualSight;

    private final int mostToScan;
    private final Pages offered;
    private final Pages located;
    private final Pages withOwnSight;
    private final Pages withEndlessSight;
    private final Pages followingClients;

    private @Nullable Distant all;
    private @Nullable Distant reshaped;
    private long @Nullable [] allLimitedOnlyByRange;
    private long @Nullable [] reshapedLimitedOnlyByRange;
    private long @Nullable [] firstLocated;
    private @Nullable Movers movers;

    Finder(WorldState world, Edition edition, IndexLease lease, BitSet leftOut) {
        Components components = world.components();
        Location location = components.location();
        ComponentType locating = location == null ? null : location.component();
        this.world = world;
        this.edition = edition;
        this.lease = lease;
        this.usualSight = locating == null ? Double.POSITIVE_INFINITY : locating.sight();
        this.mostToScan =
                locating == null ? 0 : Math.min(FEW, world.column(locating).size() / SMALL_SHARE);
        this.offered = Pages.having(
                world,
                type -> type == components.audiences
                        || (type.replicated()
                                && !leftOut.get(type.index())
                                && !type.audience().equals(Audience.NOBODY)));
        this.located = Pages.having(world, type -> type == locating);
        this.withOwnSight = Pages.having(world, type -> type != locating && !Double.isNaN(type.sight()));
        this.withEndlessSight = Pages.having(world, type -> type != locating && Double.isInfinite(type.sight()));
        this.followingClients = Pages.having(world, type -> type == components.avatar || type == components.owner);
    }

    /** False if the entity has nothing that such a view gets, whoever is looking. */
    boolean offers(long id) {
        return offered.has(id);
    }

    /** In the whole world, or among the entities that were reshaped in this send. */
    Distant distant(boolean inWholeWorld) {
        if (inWholeWorld) {
            if (all == null) {
                all = new Distant(
                        offered.select(this::seenEverywhere),
                        followingClients.all(),
                        Double.isNaN(usualSight) && offered.select(this::onlyByRange, 0).length > 0);
            }
            return all;
        }
        if (reshaped == null) {
            reshaped = new Distant(
                    edition.reshaped.and(offered).select(this::seenEverywhere),
                    edition.reshaped.and(followingClients).all(),
                    limitedOnlyByRange(false).length > 0);
        }
        return reshaped;
    }

    /** A search finds these unless the player's range is endless. */
    long[] limitedOnlyByRange(boolean inWholeWorld) {
        if (inWholeWorld) {
            if (allLimitedOnlyByRange == null) {
                allLimitedOnlyByRange = offered.select(this::onlyByRange);
            }
            return allLimitedOnlyByRange;
        }
        if (reshapedLimitedOnlyByRange == null) {
            reshapedLimitedOnlyByRange = edition.reshaped.and(offered).select(this::onlyByRange);
        }
        return reshapedLimitedOnlyByRange;
    }

    /** As {@link Access#sight(WorldState, long)} has it, for a page at once. */
    private long seenEverywhere(long page) {
        return ~located.idsIn(page)
                | withEndlessSight.idsIn(page)
                | (Double.isInfinite(usualSight) ? ~withOwnSight.idsIn(page) : 0);
    }

    private long onlyByRange(long page) {
        return Double.isNaN(usualSight) ? located.idsIn(page) & ~withOwnSight.idsIn(page) : 0;
    }

    /** Whether a search by distance goes through the world's index. */
    boolean needsIndex() {
        return firstLocated().length > mostToScan;
    }

    private long[] firstLocated() {
        if (firstLocated == null) {
            firstLocated = offered.select(located::idsIn, mostToScan);
        }
        return firstLocated;
    }

    /** Visits at least the entities within the radius, or returns false if the index is still being built. */
    boolean search(Place centre, double radius, CellIndex.Visitor visitor) {
        if (!needsIndex()) {
            for (long id : firstLocated()) {
                visitor.visit(id, 0, Double.POSITIVE_INFINITY);
            }
            return true;
        }
        CellIndex index = lease.index();
        if (index != null) {
            index.search(centre, radius, visitor);
        }
        return index != null;
    }

    /** Those that moved or were reshaped in this send. */
    Movers movers() {
        if (movers == null) {
            movers = new Movers(world, edition.touched.and(offered).select(located::idsIn));
        }
        return movers;
    }
}
