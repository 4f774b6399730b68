package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;

/** Makes a stretch another kind of track. It splits the track at the tape's ends, and every child with its parent. */
public final class TrackTape {
    private TrackTape() {}

    public static void apply(Draft draft, Tape tape, Fittings.Kind kind) {
        new Cutter(draft).cutOut(tape).forEach(leg -> convert(draft, leg.track(), kind));
    }

    private static void convert(Draft draft, Entity track, Fittings.Kind kind) {
        draft.refit(track, fittings -> fittings.withKind(kind));
        draft.children(track).keySet().forEach(child -> convert(draft, child, kind));
    }
}
