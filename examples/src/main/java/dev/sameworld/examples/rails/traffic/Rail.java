package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import dev.sameworld.examples.rails.network.Leg;
import java.util.List;

/**
 * A track as trains need it. The server works it out when it accepts an edit, so the simulation does no geometry.
 *
 * @param station whose platform it has, or {@link Entity#NONE}
 */
public record Rail(double length, double speedLimit, Entity station, Exit atFrom, Exit atTo) {
    public record Exit(boolean signal, List<Leg> onwards) {}

    public Exit exit(boolean forward) {
        return forward ? atTo : atFrom;
    }
}
