package dev.sameworld.internal.simulation;

import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.function.LongConsumer;

/**
 * Deals a column's pages out over its period, so that each turn costs about the same. A page's turn follows from its ids alone,
 * so two worlds with the same values agree, whatever their histories.
 */
final class Slices {
    private Slices() {}

    static int hash(Plan plan, WorldState world, long turn) {
        int[] sum = {0};
        for (Tracked tracked : plan.columns) {
            Column<Object> column = world.column(tracked.type);
            forEachPage(
                    column, column, turn, tracked.periodTicks, page -> sum[0] += column.hashPage(page, tracked.hasher));
        }
        return sum[0];
    }

    /** Visits, in order, the ids of this turn for which the columns hold different objects. A period of 1 takes in all. */
    static void forEachUnshared(Column<Object> one, Column<Object> other, long turn, int period, LongConsumer visitor) {
        forEachPage(one, other, turn, period, page -> one.forEachUnshared(other, page, visitor));
    }

    private static void forEachPage(
            Column<Object> one, Column<Object> other, long turn, int period, LongConsumer visitor) {
        long from = 0;
        for (long page; (page = Math.min(one.pageFrom(from), other.pageFrom(from))) != Long.MAX_VALUE; ) {
            long ahead = Math.floorMod(turn - page, (long) period);
            if (ahead == 0) {
                visitor.accept(page);
            }
            from = page + (ahead == 0 ? period : ahead);
        }
    }
}
