package dev.sameworld.examples.rails.tools;

import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Span;

/** Attaches a row of buildings, and splits nothing. */
public final class BuildingTape {
    private static final double PLOT = 24;

    private BuildingTape() {}

    /** The offset is to the left of the tape. Plots that the same track has built on already are left alone. */
    public static void apply(Draft draft, Tape tape, double offset, Building.Style style) {
        double length = tape.length(draft, offset);
        int plots = (int) Math.max(1, length / PLOT);
        for (int i = 0; i < plots; i++) {
            Span rest = tape.from(draft, offset, length * (i + 0.5) / plots);
            Building building = new Building(rest.spot(0), rest.left(offset), style);
            Point plot = draft.pose(building).point();
            if (draft.referrers(rest.track(), Building.class).values().stream()
                    .allMatch(other -> draft.pose(other).point().distanceTo(plot) > PLOT * 0.7)) {
                draft.add(building);
            }
        }
    }
}
