package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What changed between one send and the next, encoded once for every view. Its lists hold what is watched, in id order. */
final class Edition {
    final long tick;
    final long previousTick;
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

    /** DELTAS sections by the signature of the view that they suit. */
    final Map<Long, byte[]> sections = new HashMap<>();

    /** By the components that their views leave out. */
    final Map<BitSet, Finder> finders = new HashMap<>();

    Edition(long tick, long previousTick, IdSet reshapedIds, IdSet touchedIds) {
        this.tick = tick;
        this.previousTick = previousTick;
        this.reshapedIds = reshapedIds;
        this.touchedIds = touchedIds;
    }
}
