package dev.sameworld.examples.rails.tools;

import dev.sameworld.Entity;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Removes a part, and whatever cannot stand without it. */
public final class Removing {
    private Removing() {}

    /** A track's buildings go with it. Its children stay where they are, and follow nothing from then on. */
    public static void track(Draft draft, Entity entity) {
        Track track = draft.track(entity);
        Map<Entity, Part> freed = new LinkedHashMap<>();
        draft.children(entity).keySet().forEach(child -> {
            Track was = draft.track(child);
            freed.put(child, Track.free(was.from(), was.to(), draft.curve(child).bend(), was.fittings()));
        });
        draft.referrers(entity, Pin.class).keySet().forEach(pin -> freed.put(pin, unpinned(draft, pin, entity)));
        freed.forEach(draft::set);
        draft.referrers(entity, Building.class).keySet().forEach(draft::remove);
        draft.remove(entity);
        Stream.of(track.from(), track.to())
                .filter(node -> draft.leaving(node).isEmpty())
                .forEach(draft::remove);
        track.fittings()
                .platform()
                .map(Fittings.Platform::station)
                .filter(station -> draft.referrers(station, Track.class).isEmpty())
                .ifPresent(station -> station(draft, station));
    }

    /** A pin between two children passes to the parent that remains. */
    private static Part unpinned(Draft draft, Entity pin, Entity parent) {
        return draft.leaving(pin).stream()
                .flatMap(
                        leg -> draft.track(leg.track()).alongside().map(how -> how.pin(leg.forward() ? 0 : 1)).stream())
                .filter(other -> !other.spot().track().equals(parent))
                .<Part>map(other -> other)
                .findFirst()
                .orElseGet(() -> Node.at(draft.pose(pin)));
    }

    /** Its tracks and signals stay. */
    public static void station(Draft draft, Entity station) {
        draft.referrers(station, Track.class)
                .keySet()
                .forEach(track -> draft.refit(track, fittings -> fittings.withPlatform(Optional.empty())));
        draft.referrers(station, Line.class)
                .forEach((entity, line) -> draft.set(
                        entity,
                        line.withStops(line.stops().stream()
                                .filter(stop -> !stop.equals(station))
                                .toList())));
        draft.remove(station);
    }

    public static void line(Draft draft, Entity line) {
        draft.referrers(line, Train.class).keySet().forEach(draft::remove);
        draft.remove(line);
    }
}
