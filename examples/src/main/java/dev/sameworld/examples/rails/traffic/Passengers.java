package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Those who wait at a station or ride in a train, counted by the station that they are going to. */
public record Passengers(Map<Entity, Integer> bound) {
    public static final Passengers NONE = new Passengers(new TreeMap<>());

    public int count() {
        return bound.values().stream().mapToInt(Integer::intValue).sum();
    }

    public int boundFor(Entity station) {
        return bound.getOrDefault(station, 0);
    }

    public Passengers plus(Entity station, int count) {
        TreeMap<Entity, Integer> changed = new TreeMap<>(bound);
        changed.merge(station, count, Integer::sum);
        changed.remove(station, 0);
        return new Passengers(changed);
    }

    /** Without those who are going anywhere else. */
    Passengers only(Collection<Entity> stations) {
        TreeMap<Entity, Integer> kept = new TreeMap<>(bound);
        kept.keySet().retainAll(stations);
        return new Passengers(kept);
    }
}
