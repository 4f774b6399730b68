package dev.sameworld.internal.form;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CollidingKeysTest {
    private static final int ITEMS = 4096;

    static long comparisons;

    record Cell(int x, int y) {
        @Override
        public boolean equals(Object other) {
            comparisons++;
            return other instanceof Cell cell && x == cell.x && y == cell.y;
        }

        @Override
        public int hashCode() {
            return 31 * x + y;
        }
    }

    private static final Form CELL = new FormCatalog().formOf(Cell.class);

    /** All have the hash 0, and they come in no helpful order. */
    private static Stream<List<Long>> colliding() {
        return LongStream.range(0, ITEMS).map(i -> i * 1237 % ITEMS).mapToObj(x -> List.of(x, -31 * x));
    }

    private static Object received(Form form, List<?> wire) {
        comparisons = 0;
        return form.freeze(form.mapper(form.type()).fromWire(wire));
    }

    @Test
    void setOfRecordsWithOneHashIsNotQuadratic() {
        Set<?> set = (Set<?>) received(Forms.set(CELL), colliding().toList());

        assertThat(set.stream().filter(set::contains).count()).isEqualTo(ITEMS);
        assertThat(comparisons).isLessThan(100L * ITEMS);
        assertThat(set.contains(new Cell(-1, 31))).isFalse();
        // These have the same hash too, and no wire value.
        assertThat(Stream.of("", 0, null).noneMatch(set::contains)).isTrue();
    }

    @Test
    void mapOfSuchRecordsIsNotQuadratic() {
        Map<?, ?> map = (Map<?, ?>) received(
                Forms.map(CELL, Forms.LONG),
                colliding().map(key -> List.of(key, key.get(0))).toList());

        assertThat(map.get(new Cell(7, -217))).isEqualTo(7L);
        assertThat(map.entrySet().stream().filter(map.entrySet()::contains).count())
                .isEqualTo(ITEMS);
        assertThat(comparisons).isLessThan(100L * ITEMS);
    }

    @Test
    void theyAreOrdinaryCollectionsThatCannotChange() {
        Set<?> set = (Set<?>) received(Forms.set(CELL), List.of(List.of(2L, 0L), List.of(1L, 5L), List.of(2L, 0L)));

        assertThat(List.<Object>copyOf(set)).containsExactly(new Cell(1, 5), new Cell(2, 0));
        assertThat(set).isEqualTo(Set.of(new Cell(2, 0), new Cell(1, 5))).hasSameHashCodeAs(Set.copyOf(set));
        assertThatThrownBy(set::clear).isInstanceOf(UnsupportedOperationException.class);
    }
}
