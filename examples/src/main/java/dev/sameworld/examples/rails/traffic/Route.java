package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import dev.sameworld.Step;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Leg;
import java.util.ArrayList;
import java.util.List;

/** The tracks that a train holds, from its tail to the signal or platform where it must stop. In the depot it holds none. */
public record Route(List<Held> legs) {
    public static final Route NONE = new Route(List.of());

    /** The train's nose enters the leg, and leaves it, at these readings of its odometer. */
    public record Held(
            Leg leg, @Step(0.01) double from, @Step(0.01) double to) {}

    public Held first() {
        return legs.get(0);
    }

    public Held last() {
        return legs.get(legs.size() - 1);
    }

    /** The leg at this reading, or the nearer end of the route. */
    public Held at(double odometer) {
        return legs.stream().filter(held -> odometer <= held.to()).findFirst().orElse(last());
    }

    public List<Entity> tracks() {
        return legs.stream().map(held -> held.leg().track()).toList();
    }

    /** With these legs after it. An empty route starts from 0. */
    public Route plus(World world, List<Leg> more) {
        List<Held> all = new ArrayList<>(legs);
        double end = legs.isEmpty() ? 0 : last().to();
        for (Leg leg : more) {
            double start = end;
            end += world.get(leg.track(), Rail.class).length();
            all.add(new Held(leg, start, end));
        }
        return new Route(all);
    }

    public Route shifted(double metres) {
        return new Route(legs.stream()
                .map(held -> new Held(held.leg(), held.from() + metres, held.to() + metres))
                .toList());
    }

    /** The same tracks the other way, with the nose and the tail changing places. */
    Route reversed(double nose, double tail) {
        List<Held> back = new ArrayList<>();
        legs.forEach(held ->
                back.add(0, new Held(held.leg().reversed(), nose + tail - held.to(), nose + tail - held.from())));
        return new Route(back);
    }

    /** Without the legs that the tail has cleared. */
    Route from(double tail) {
        return new Route(legs.subList(legs.indexOf(at(tail)), legs.size()));
    }
}
