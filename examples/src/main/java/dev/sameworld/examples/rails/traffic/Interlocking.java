package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import dev.sameworld.Simulation;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each track to one train at a time. It lasts one step, and all that it knows is in the trains' routes. */
final class Interlocking {
    private final Simulation sim;
    private @Nullable SortedMap<Entity, Entity> holders;

    Interlocking(Simulation sim) {
        this.sim = sim;
    }

    /** Gives the train this route, unless another holds any of it. */
    boolean grant(Entity train, Route route) {
        SortedMap<Entity, Entity> held = holders();
        if (!route.tracks().stream()
                .allMatch(track -> held.getOrDefault(track, train).equals(train))) {
            return false;
        }
        route.tracks().forEach(track -> held.put(track, train));
        sim.set(train, route);
        return true;
    }

    /** Found only when asked for, as in most steps no train asks. */
    private SortedMap<Entity, Entity> holders() {
        if (holders == null) {
            SortedMap<Entity, Entity> found = new TreeMap<>();
            sim.each(Route.class, (train, route) -> route.tracks().forEach(track -> found.put(track, train)));
            holders = found;
        }
        return holders;
    }
}
