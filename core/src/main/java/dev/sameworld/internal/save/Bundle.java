package dev.sameworld.internal.save;

import dev.sameworld.internal.game.ComponentType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Values that are out of any world: being loaded, parked, or on their way to another room. */
public record Bundle(Clock clock, List<Item> items) {
    public record Item(long id, ComponentType column, Object value) {}

    static Bundle inOrder(Clock clock, List<Item> items) {
        items.sort(Comparator.comparingLong(Item::id)
                .thenComparingInt(item -> item.column().index()));
        return new Bundle(clock, items);
    }

    /** For a column that holds one value here, as a parked player's own do. */
    public @Nullable Object find(ComponentType column) {
        return items.stream()
                .filter(item -> item.column() == column)
                .map(Item::value)
                .findFirst()
                .orElse(null);
    }

    public Bundle with(Item replacement) {
        List<Item> changed = new ArrayList<>(items);
        changed.removeIf(item -> item.id() == replacement.id() && item.column() == replacement.column());
        changed.add(replacement);
        return new Bundle(clock, changed);
    }
}
