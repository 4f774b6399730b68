package dev.sameworld.internal.view;

import dev.sameworld.internal.delta.DeltaStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What changed between one send and the next, worked out once for every view. */
final class Edition {
    /** The views that can share a section: they have the same entities, and the very same stream. */
    record Sharers(long signature, DeltaStream stream) {}

    final long tick;
    final long previousTick;

    /** The changes that anyone in range may see, and the others, in order of component. They hold only what is watched. */
    final List<Changes> open = new ArrayList<>();

    final List<Changes> guarded = new ArrayList<>();

    /** As {@link Unsent} has them, watched or not. */
    final IdSet reshaped;

    final IdSet touched;

    /** False if every player looks from where they did, with the same rights. */
    final boolean eyesMayHaveMoved;

    /** The open sections that have been coded so far. */
    final Map<Sharers, Coded> sections = new HashMap<>();

    /** For ordinary views, and for those of clients that simulate. */
    final @Nullable Finder[] finders = new Finder[2];

    Edition(long tick, long previousTick, Unsent unsent) {
        this.tick = tick;
        this.previousTick = previousTick;
        this.reshaped = unsent.reshaped;
        this.touched = unsent.touched;
        this.eyesMayHaveMoved = unsent.refocused || !touched.isEmpty();
    }
}
