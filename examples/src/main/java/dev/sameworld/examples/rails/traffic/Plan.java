package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Leg;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The quickest way to a station, whoever is on it just now.
 *
 * @param legs those after the one that the train is on
 */
record Plan(List<Leg> legs, double seconds) {
    /** Passing a signal from behind counts as this long, which is what keeps trains to the right. */
    private static final double WRONG_WAY = 300;

    private record Way(@Nullable Way before, Leg leg, double seconds) {}

    static Optional<Plan> from(World world, Leg start, Entity station) {
        Queue<Way> open =
                new PriorityQueue<>(Comparator.comparingDouble(Way::seconds).thenComparing(Way::leg));
        open.add(new Way(null, start, 0));
        TreeSet<Leg> reached = new TreeSet<>();
        while (!open.isEmpty()) {
            Way way = open.remove();
            if (way.before() != null && endsPlatform(world, way.leg(), station)) {
                Deque<Leg> legs = new ArrayDeque<>();
                for (Way step = way; step.before() != null; step = step.before()) {
                    legs.addFirst(step.leg());
                }
                return Optional.of(new Plan(List.copyOf(legs), way.seconds()));
            }
            Rail.Exit exit = exit(world, way.leg());
            for (Leg next : exit.onwards()) {
                if (reached.add(next)) {
                    Rail rail = world.get(next.track(), Rail.class);
                    boolean wrongWay = rail.exit(!next.forward()).signal() && !exit.signal();
                    open.add(new Way(
                            way, next, way.seconds() + rail.length() / rail.speedLimit() + (wrongWay ? WRONG_WAY : 0)));
                }
            }
        }
        return Optional.empty();
    }

    /** The legs up to the first signal, or else all of them. A train takes these all at once, or waits. */
    List<Leg> toFirstSignal(World world) {
        int count = 1;
        while (count < legs.size() && !exit(world, legs.get(count - 1)).signal()) {
            count++;
        }
        return legs.subList(0, count);
    }

    /** Whether a train that calls at the station stops at the end of this leg. */
    static boolean endsPlatform(World world, Leg leg, Entity station) {
        Predicate<Leg> atStation =
                any -> world.get(any.track(), Rail.class).station().equals(station);
        return atStation.test(leg) && exit(world, leg).onwards().stream().noneMatch(atStation);
    }

    static Rail.Exit exit(World world, Leg leg) {
        return world.get(leg.track(), Rail.class).exit(leg.forward());
    }
}
