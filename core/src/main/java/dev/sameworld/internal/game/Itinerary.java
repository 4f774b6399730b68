package dev.sameworld.internal.game;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One room's record of a player's travels.
 *
 * @param trip the one under way or, for a player who is away, the one that took them
 * @param verdicts by each room that they have come from, the answer to its latest offer
 */
public record Itinerary(Optional<Trip> trip, Map<String, Verdict> verdicts) {
    public static final Itinerary NONE = new Itinerary(Optional.empty(), Map.of());

    /** Numbers rise within the room that the trip starts from. */
    public record Trip(long number, String room, boolean withAvatar) {}

    /** An offer may be made many times, and always gets the same answer. */
    public record Verdict(long trip, Optional<String> refusal) {}

    public Itinerary withTrip(@Nullable Trip now) {
        return new Itinerary(Optional.ofNullable(now), verdicts);
    }

    /** Also forgets the verdicts that no room will ask for again. */
    public Itinerary withVerdict(String source, Verdict verdict, Predicate<String> gone) {
        Map<String, Verdict> more = new TreeMap<>(verdicts);
        more.keySet().removeIf(gone);
        more.put(source, verdict);
        return new Itinerary(trip, more);
    }
}
