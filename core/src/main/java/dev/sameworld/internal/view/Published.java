package dev.sameworld.internal.view;

import dev.sameworld.Place;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.world.WorldState;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One watched entity as the shared stream of deltas has it. */
final class Published {
    /** Where one component's change lies among this send's residuals, and in its bits. */
    record Delta(
            int component,
            boolean open,
            int firstResidual,
            long start,
            long end,
            @Nullable Delta next) {}

    /** Boxed once, as it is the key of every view that holds the entity. */
    final Long id;

    /** Baselines by component, at this send and the one before. Views keep these arrays, so they never change. */
    @Nullable
    Baseline[] now;

    @Nullable
    Baseline[] before;

    @Nullable
    Delta deltas;

    /** How many views have it, and how many get each component. Only those that some view gets have baselines. */
    int views;

    final int[] viewsOf;
    boolean inDoubt;

    Access access = Access.GONE;

    @Nullable
    Place place;

    /** In this send: whether it moved or was reshaped, and whether it has a delta that not everyone may see. */
    boolean touched;

    boolean guarded;

    /** The last send at which it was reshaped. */
    long reshapedTick = -1;

    /** What has been written and is not published yet. */
    final BitSet stale = new BitSet(0);

    /** The stale components that go with the next send, whatever their rates. */
    final BitSet urgent = new BitSet(0);

    long staleSince = -1;
    boolean reshaped;
    boolean moved;
    boolean hurried;

    /** Whether it has jumped or changed viewers since the last send, and the last send at which it had. */
    boolean cut;

    long cutTick = -1;

    private Published(long id, @Nullable Baseline[] nothing) {
        this.id = id;
        this.now = nothing;
        this.before = nothing;
        this.viewsOf = new int[nothing.length];
    }

    /** The entity as the world has it now, with no baselines yet. */
    static Published of(WorldState world, long id, @Nullable Baseline[] nothing) {
        Published entity = new Published(id, nothing);
        entity.access = Access.of(world, id);
        entity.place = world.place(id);
        return entity;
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

    boolean gone() {
        return access == Access.GONE;
    }

    @Nullable
    Delta delta(int component) {
        Delta delta = deltas;
        while (delta != null && delta.component() != component) {
            delta = delta.next();
        }
        return delta;
    }
}
