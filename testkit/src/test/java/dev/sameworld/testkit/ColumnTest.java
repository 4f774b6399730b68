package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.internal.world.Column;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ColumnTest {
    /** The second page moves down a place when the first goes, and is then copied because a snapshot shares it. */
    @Test
    void columnKeepsNoValueThatWasRemoved() {
        Column<String> column = new Column<>();
        column.put(1, "first");
        column.put(1000, "second");
        assertThat(new Census(column, Set.of()).matching(String.class::isInstance))
                .hasSize(2);

        column.put(1, null);
        column.snapshot();
        column.put(1000, null);

        assertThat(new Census(column, Set.of()).matching(String.class::isInstance))
                .isEmpty();
    }
}
