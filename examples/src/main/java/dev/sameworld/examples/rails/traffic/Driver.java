package dev.sameworld.examples.rails.traffic;

import dev.sameworld.Entity;
import dev.sameworld.Simulation;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Route.Held;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One train's step. It never moves past the end of its route, and asks for more in time not to have to brake. */
public final class Driver {
    private static final double ACCELERATION = 3;
    private static final double BRAKING = 3.5;
    /** How far short of a signal or the end of a platform it stops. */
    private static final double CLEARANCE = 4;

    private static final double LOOK_AHEAD = 40;
    private static final double DWELL_SECONDS = 5;
    private static final double TURNING_SECONDS = 30;
    /** A train that is stuck for this long goes to the depot, so no layout stays jammed for good. */
    private static final double PATIENCE_SECONDS = 240;

    private static final int STEPS_BETWEEN_ASKING = 15;

    private final Simulation sim;
    private final Interlocking interlocking;
    private final Entity entity;
    private final Train train;
    private final Line line;
    private final Journey journey;
    private final Motion motion;

    private Driver(Simulation sim, Interlocking interlocking, Entity entity, Train train) {
        this.sim = sim;
        this.interlocking = interlocking;
        this.entity = entity;
        this.train = train;
        this.line = sim.get(train.line(), Line.class);
        this.journey = sim.get(entity, Journey.class);
        this.motion = sim.get(entity, Motion.class);
    }

    /** The system. */
    public static void driveAll(Simulation sim) {
        Interlocking interlocking = new Interlocking(sim);
        sim.each(Train.class, (entity, train) -> new Driver(sim, interlocking, entity, train).step());
    }

    private void step() {
        Route route = sim.get(entity, Route.class);
        double waited = (sim.step() - journey.since()) * sim.seconds();
        boolean mayAsk = (sim.step() + entity.id()) % STEPS_BETWEEN_ASKING == 0;
        if (route.legs().isEmpty()) {
            if (mayAsk && line.calls() > 1) {
                leaveDepot();
            }
        } else if (line.calls() < 2 || (motion.speed() == 0 && ahead(route) == 0 && waited > PATIENCE_SECONDS)) {
            sim.set(entity, Route.NONE);
        } else if (journey.doorsOpen()) {
            if (waited >= DWELL_SECONDS) {
                sim.set(entity, new Journey(journey.call(), false, sim.step()));
            }
        } else if (Plan.endsPlatform(sim, route.last().leg(), line.call(journey.call()))) {
            if (ahead(route) == 0) {
                arrive();
            }
            roll(route);
        } else {
            if (mayAsk && ahead(route) < motion.speed() * motion.speed() / (2 * BRAKING) + LOOK_AHEAD) {
                askForTrack(route);
            }
            roll(sim.get(entity, Route.class));
        }
    }

    private double ahead(Route route) {
        double left = route.last().to() - CLEARANCE - motion.odometer();
        return left < 1e-3 ? 0 : left;
    }

    private void roll(Route route) {
        double tail = motion.odometer() - train.length();
        double speed = Math.min(motion.speed() + ACCELERATION * sim.seconds(), Math.sqrt(2 * BRAKING * ahead(route)));
        for (Held held : route.legs()) {
            double limit = sim.get(held.leg().track(), Rail.class).speedLimit();
            speed = Math.min(
                    speed, Math.sqrt(limit * limit + 2 * BRAKING * Math.max(0, held.from() - motion.odometer())));
        }
        sim.set(entity, new Motion(motion.odometer() + Math.min(speed * sim.seconds(), ahead(route)), speed));
        if (route.first().to() < tail) {
            sim.set(entity, route.from(tail));
        }
    }

    private void arrive() {
        Travel.call(sim, entity, line.call(journey.call()));
        sim.set(entity, new Journey(nextCall(), true, sim.step()));
    }

    private void askForTrack(Route route) {
        onwards(route, line.call(journey.call()), motion.speed() == 0)
                .ifPresentOrElse(
                        way -> {
                            if (interlocking.grant(
                                    entity, way.route().plus(sim, way.plan().toFirstSignal(sim)))) {
                                sim.set(entity, new Journey(journey.call(), false, sim.step()));
                            }
                        },
                        () -> {
                            // Standing, it has tried both ways, so that station is cut off.
                            if (motion.speed() == 0) {
                                skipCall();
                            }
                        });
    }

    private record Way(Route route, Plan plan, double seconds) {}

    private Optional<Way> onwards(Route route, Entity station, boolean mayTurn) {
        Stream<Way> ways =
                Plan.from(sim, route.last().leg(), station).map(plan -> new Way(route, plan, plan.seconds())).stream();
        if (mayTurn) {
            Route back = route.reversed(motion.odometer(), motion.odometer() - train.length());
            ways = Stream.concat(
                    ways,
                    Plan.from(sim, back.last().leg(), station)
                            .map(plan -> new Way(back, plan, plan.seconds() + TURNING_SECONDS))
                            .stream());
        }
        return ways.min(Comparator.comparingDouble(Way::seconds));
    }

    /** It appears at the platform from which the call after is quickest to reach. If that is taken, it tries the next station. */
    private void leaveDepot() {
        Entity station = line.call(journey.call());
        Entity next = line.call(nextCall());
        Optional<Route> best = sim.get(station, Platforms.class).tracks().stream()
                .flatMap(track -> Stream.of(new Leg(track, true), new Leg(track, false)))
                .filter(leg -> Plan.endsPlatform(sim, leg, station))
                .map(this::standingAt)
                .flatMap(route ->
                        onwards(route, next, true)
                                .map(way -> new Way(route, way.plan(), way.seconds() + backwards(route)))
                                .stream())
                .min(Comparator.comparingDouble(Way::seconds))
                .map(Way::route);
        if (best.isPresent() && interlocking.grant(entity, best.get())) {
            Travel.call(sim, entity, station);
            sim.set(entity, new Motion(motion.odometer(), 0));
            sim.set(entity, new Journey(nextCall(), false, sim.step()));
        } else {
            skipCall();
        }
    }

    private double backwards(Route route) {
        return Plan.exit(sim, route.last().leg()).signal() ? 0 : 2 * TURNING_SECONDS;
    }

    /** The route of a train that has stopped at the end of this leg. */
    private Route standingAt(Leg end) {
        List<Leg> legs = new ArrayList<>(List.of(end));
        Route route = Route.NONE.plus(sim, legs);
        while (route.last().to() < train.length() + CLEARANCE) {
            List<Leg> behind = Plan.exit(sim, legs.get(0).reversed()).onwards();
            if (behind.isEmpty()) {
                break;
            }
            legs.add(0, behind.get(0).reversed());
            route = Route.NONE.plus(sim, legs);
        }
        return route.shifted(motion.odometer() + CLEARANCE - route.last().to());
    }

    private void skipCall() {
        sim.set(entity, new Journey(nextCall(), false, journey.since()));
    }

    private int nextCall() {
        return (journey.call() + 1) % line.calls();
    }
}
