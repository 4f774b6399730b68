package dev.sameworld.internal.view;

import dev.sameworld.internal.delta.DeltaStream;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What changed between one send and the next, worked out once for every view. Its lists hold what is watched, in id order. */
final class Edition {
    /** The views that can share a section: they have the same entities, and the very same stream. */
    record Sharers(long signature, DeltaStream stream) {}

    final long tick;
    final long previousTick;

    /** The deltas of the leaves that have no count. */
    final BitWriter bits = new BitWriter();

    final BitSet components = new BitSet();
    final List<Published> withDeltas = new ArrayList<>();
    final List<Published> guarded = new ArrayList<>();

    /** Spawned or despawned, or changed in which components they have or who may see them. */
    final List<Published> reshaped = new ArrayList<>();

    /** Reshaped or moved. */
    final List<Published> touched = new ArrayList<>();

    /** The same two, watched or not. */
    final IdSet reshapedIds;

    final IdSet touchedIds;

    /** The open sections that have been coded so far. */
    final Map<Sharers, Coded> sections = new HashMap<>();

    /** By the components that their views leave out. */
    final Map<BitSet, Finder> finders = new HashMap<>();

    long[] residuals;
    private int residualCount;

    /** It takes over the last one's memory, unless that was mostly unused. */
    Edition(long tick, @Nullable Edition last, IdSet reshapedIds, IdSet touchedIds) {
        this.tick = tick;
        this.previousTick = last == null ? 0 : last.tick;
        this.reshapedIds = reshapedIds;
        this.touchedIds = touchedIds;
        this.residuals = last == null || last.residualCount < last.residuals.length / 8 ? new long[0] : last.residuals;
    }

    /** Notes the step from one baseline to the next, and returns false if clients could not tell the two apart. */
    boolean add(Published entity, int index, Schema.Component component, Baseline last, Baseline next) {
        int leaves = component.leaves().size();
        if (residualCount + leaves > residuals.length) {
            residuals = Arrays.copyOf(residuals, 2 * (residualCount + leaves));
        }
        long start = bits.bitLength();
        if (!last.stepTo(next, component, residuals, residualCount, bits)) {
            return false;
        }
        boolean open = entity.access.isOpen(index);
        entity.deltas = new Published.Delta(index, open, residualCount, start, bits.bitLength(), entity.deltas);
        entity.guarded |= !open;
        residualCount += leaves;
        components.set(index);
        return true;
    }
}
