package dev.sameworld.internal.view;

import dev.sameworld.internal.type.Baseline;
import org.jspecify.annotations.Nullable;

/** One watched entity as the shared stream of deltas has it. */
final class Published {
    /** Boxed once, as it is the key of every view that holds the entity. */
    final Long id;

    /** Baselines by component, at this send and the one before. Views keep these arrays, so they never change. */
    @Nullable
    Baseline[] now;

    @Nullable
    Baseline[] before;

    /** How many views have it, and how many get each component. Only those that some view gets have baselines. */
    int views;

    final int[] viewsOf;
    boolean inDoubt;
    Access access;

    /** The last send at which it had jumped or changed viewers. */
    long cutTick = -1;

    /** It has no baselines yet. */
    Published(long id, Access access, @Nullable Baseline[] nothing) {
        this.id = id;
        this.access = access;
        this.now = nothing;
        this.before = nothing;
        this.viewsOf = new int[nothing.length];
    }

    /** Starts or ends a baseline that no client follows, which is no change to the stream. */
    void replace(int component, @Nullable Baseline baseline) {
        boolean unchanged = now == before;
        now = now.clone();
        now[component] = baseline;
        before = unchanged ? now : before;
    }

    /** A baseline's motion tells the value before it, which a viewer who has only just come may not be allowed. */
    boolean hasSecretPast(int component, Baseline baseline) {
        return !access.isOpen(component) || baseline.tick() <= cutTick;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean gone() {
        return access == Access.GONE;
    }
}
