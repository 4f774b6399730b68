package dev.sameworld.internal.view;

import dev.sameworld.internal.delta.DeltaStream;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One send's open deltas for the views that have the same entities. Those whose streams are the same too share a section. */
final class SharedSections {
    private final Coded first;
    private @Nullable Map<DeltaStream, Coded> others;

    SharedSections(Coded first) {
        this.first = first;
    }

    @Nullable
    Coded following(DeltaStream stream) {
        return first.before == stream || first.isEmpty() ? first : others == null ? null : others.get(stream);
    }

    void add(Coded other) {
        if (others == null) {
            others = new IdentityHashMap<>();
        }
        others.put(other.before, other);
    }

    /** Whether the same changes were coded more than once. */
    boolean divided() {
        return others != null;
    }
}
