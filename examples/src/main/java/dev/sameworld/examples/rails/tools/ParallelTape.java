package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Span;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Track.Alongside;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays a child track beside each span of the tape, and splits nothing. The children run the tape's way. */
public final class ParallelTape {
    private ParallelTape() {}

    public static List<Leg> apply(Draft draft, Tape tape, boolean onLeft) {
        List<Leg> laid = new ArrayList<>();
        Entity node = Entity.NONE;
        for (Span span : tape.spans()) {
            Alongside how = new Alongside(span, span.left(onLeft ? Track.SPACING : -Track.SPACING));
            Entity from = laid.isEmpty() ? nodeFor(draft, how.pin(0)) : node;
            node = nodeFor(draft, how.pin(1));
            Fittings fittings =
                    Fittings.bare(draft.track(span.track()).fittings().kind());
            laid.add(new Leg(draft.add(Track.child(from, node, how, fittings)), true));
        }
        return laid;
    }

    /** An earlier parallel that ends just here is carried on. Its parent is the same track, or one that meets it here. */
    private static Entity nodeFor(Draft draft, Pin pin) {
        Point place = draft.pose(pin.spot()).shifted(pin.offset()).point();
        return Tape.nodeAt(draft, pin.spot())
                .map(joint -> draft.leaving(joint).stream().map(Leg::track))
                .orElseGet(() -> Stream.of(pin.spot().track()))
                .flatMap(parent -> draft.children(parent).keySet().stream())
                .flatMap(child ->
                        Stream.of(draft.track(child).from(), draft.track(child).to()))
                .filter(node -> draft.pose(node).point().distanceTo(place) < 1e-6)
                .findFirst()
                .orElseGet(() -> draft.add(pin));
    }
}
