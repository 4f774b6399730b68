package dev.sameworld.internal.view;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** A set of ids that is read a column's page at a time, so that 64 entities are sifted with one mask. */
interface Pages {
    /** The first page from this one on that may have an id, or {@link Long#MAX_VALUE}. */
    long pageFrom(long page);

    long idsIn(long page);

    static long bit(long id) {
        return 1L << (id & ((1 << Column.PAGE_BITS) - 1));
    }

    default boolean has(long id) {
        return (idsIn(id >>> Column.PAGE_BITS) & bit(id)) != 0;
    }

    /** The ids that each page's mask lets through, in order. It may stop once it has more than enough. */
    default long[] select(LongUnaryOperator mask, int enough) {
        LongStream.Builder ids = LongStream.builder();
        int count = 0;
        for (long page = pageFrom(0); page != Long.MAX_VALUE && count <= enough; page = pageFrom(page + 1)) {
            long passed = mask.applyAsLong(page);
            for (long left = passed == 0 ? 0 : passed & idsIn(page); left != 0; left &= left - 1) {
                ids.add((page << Column.PAGE_BITS) + Long.numberOfTrailingZeros(left));
                count++;
            }
        }
        return ids.build().toArray();
    }

    default long[] select(LongUnaryOperator mask) {
        return select(mask, Integer.MAX_VALUE);
    }

    /** The ids that are in both. Each side skips ahead to the other, so a walk is as short as the sparser. */
    default Pages and(Pages other) {
        Pages one = this;
        return new Pages() {
            @Override
            public long pageFrom(long page) {
                long candidate = other.pageFrom(page);
                for (long next; candidate != Long.MAX_VALUE && (next = one.pageFrom(candidate)) != candidate; ) {
                    candidate = next == Long.MAX_VALUE ? next : other.pageFrom(next);
                }
                return candidate;
            }

            @Override
            public long idsIn(long page) {
                return one.idsIn(page) & other.idsIn(page);
            }
        };
    }

    default void forEach(LongConsumer visitor) {
        for (long page = pageFrom(0); page != Long.MAX_VALUE; page = pageFrom(page + 1)) {
            for (long left = idsIn(page); left != 0; left &= left - 1) {
                visitor.accept((page << Column.PAGE_BITS) + Long.numberOfTrailingZeros(left));
            }
        }
    }

    default long[] all() {
        return select(page -> -1L);
    }

    /** The entities that have any such component. It holds until the world is next written to. */
    static Pages having(WorldState world, Predicate<ComponentType> test) {
        List<Column<Object>> columns = new ArrayList<>();
        for (ComponentType type : world.components().all()) {
            if (world.column(type).size() > 0 && test.test(type)) {
                columns.add(world.column(type));
            }
        }
        return new Pages() {
            @Override
            public long pageFrom(long page) {
                long first = Long.MAX_VALUE;
                for (Column<Object> column : columns) {
                    first = Math.min(first, column.pageFrom(page));
                }
                return first;
            }

            @Override
            public long idsIn(long page) {
                long ids = 0;
                for (Column<Object> column : columns) {
                    ids |= column.idsIn(page);
                }
                return ids;
            }
        };
    }
}
