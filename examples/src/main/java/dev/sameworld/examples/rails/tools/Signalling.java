package dev.sameworld.examples.rails.tools;

import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Spot;
import java.util.List;

/** Puts signals up and takes them down. */
public final class Signalling {
    private Signalling() {}

    /** For trains that pass the spot in its track's direction, or against it. One that is there already is taken down. */
    public static void toggle(Draft draft, Spot spot, boolean forward) {
        Point direction = draft.pose(spot).direction().times(forward ? 1 : -1);
        List<Leg> arriving = draft.leaving(new Cutter(draft).cut(spot)).stream()
                .map(Leg::reversed)
                .filter(leg -> draft.curve(leg.span()).pose(1).direction().dot(direction) > 0)
                .toList();
        if (arriving.isEmpty()) {
            throw new Refusal("no train can reach a signal there");
        }
        boolean present = arriving.stream()
                .anyMatch(leg -> draft.track(leg.track()).fittings().signal(leg.forward()));
        arriving.forEach(leg -> set(draft, leg, !present));
    }

    static void set(Draft draft, Leg leg, boolean present) {
        draft.refit(leg.track(), fittings -> fittings.withSignal(leg.forward(), present));
    }
}
