package dev.sameworld.examples.rails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Span;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Platforms;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Route.Held;
import dev.sameworld.examples.rails.traffic.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** A second opinion on a whole network. It uses none of the game's geometry, indexes or checks, and works from the textbook formulas. */
final class Audit {
    private final World world;
    private final Map<Entity, DoubleFunction<double[]>> ways = new HashMap<>();

    Audit(World world) {
        this.world = world;
    }

    /** Fails on a dangling reference, a gap or a kink. */
    void parts() {
        Set<Entity> used = new HashSet<>();
        world.each(Track.class, (entity, track) -> {
            track.alongside().ifPresent(how -> refers(entity, how.span().track(), Track.class));
            track.fittings().platform().ifPresent(platform -> {
                refers(entity, platform.station(), Station.class);
                used.add(platform.station());
            });
            for (int end = 0; end <= 1; end++) {
                Entity node = end == 0 ? track.from() : track.to();
                used.add(node);
                refers(entity, node, world.has(node, Pin.class) ? Pin.class : Node.class);
                double[] own = on(entity, end);
                double[] joint = node(node);
                assertThat(apart(own, joint))
                        .as("gap at %s of %s", node, entity)
                        .isLessThan(1e-3);
                assertThat(Math.abs(Math.sin(own[2] - joint[2])))
                        .as("kink at %s of %s", node, entity)
                        .isLessThan(1e-3);
            }
        });
        world.each(Pin.class, (entity, pin) -> refers(entity, pin.spot().track(), Track.class));
        world.each(
                Building.class,
                (entity, building) -> refers(entity, building.spot().track(), Track.class));
        world.each(Line.class, (entity, line) -> line.stops().forEach(stop -> refers(entity, stop, Station.class)));
        world.each(Train.class, (entity, train) -> refers(entity, train.line(), Line.class));
        Stream.of(Node.class, Pin.class, Station.class)
                .forEach(type -> assertThat(used).containsAll(world.entities(type)));
    }

    /** For the server's world: what it has worked out matches the parts, and trains are on connected track of their own. */
    void everything() {
        parts();
        assertThat(world.entities(Rail.class))
                .isEqualTo(world.entities(Track.class))
                .isEqualTo(world.entities(Centreline.class));
        assertThat(world.entities(Route.class)).isEqualTo(world.entities(Train.class));
        Map<Entity, List<Leg>> leaving = new HashMap<>();
        world.each(Track.class, (entity, track) -> {
            leaving.computeIfAbsent(track.from(), any -> new ArrayList<>()).add(new Leg(entity, true));
            leaving.computeIfAbsent(track.to(), any -> new ArrayList<>()).add(new Leg(entity, false));
        });
        world.each(Track.class, (entity, track) -> {
            List<Point> points = world.get(entity, Centreline.class).points();
            for (boolean forward : List.of(true, false)) {
                Point end = points.get(forward ? points.size() - 1 : 0);
                assertThat(apart(on(entity, forward ? 1 : 0), new double[] {end.x(), end.y()}))
                        .isLessThan(1e-3);
                double back = setsOut(new Leg(entity, !forward));
                Rail.Exit exit = world.get(entity, Rail.class).exit(forward);
                assertThat(exit.signal())
                        .isEqualTo(
                                forward
                                        ? track.fittings().signalAtTo()
                                        : track.fittings().signalAtFrom());
                assertThat(exit.onwards())
                        .isEqualTo(leaving.get(forward ? track.to() : track.from()).stream()
                                .filter(leg -> Math.cos(setsOut(leg) - back) < 0)
                                .toList());
            }
        });
        world.each(
                Building.class,
                Site.class,
                (entity, building, site) -> assertThat(apart(building(building), new double[] {site.x(), site.y()}))
                        .isLessThan(1e-3));
        world.each(
                Platforms.class,
                (station, platforms) -> platforms
                        .tracks()
                        .forEach(
                                track -> assertThat(world.get(track, Rail.class).station())
                                        .isEqualTo(station)));
        trains();
    }

    void trains() {
        Map<Entity, Entity> holders = new HashMap<>();
        world.each(Route.class, (train, route) -> {
            Held last = null;
            for (Held held : route.legs()) {
                Entity track = held.leg().track();
                refers(train, track, Track.class);
                assertThat(holders.computeIfAbsent(track, any -> train))
                        .as("holder of %s", track)
                        .isEqualTo(train);
                assertThat(held.to() - held.from())
                        .isCloseTo(world.get(track, Rail.class).length(), within(1e-6));
                if (last != null) {
                    assertThat(world.get(last.leg().track(), Rail.class)
                                    .exit(last.leg().forward())
                                    .onwards())
                            .contains(held.leg());
                    assertThat(held.from()).isCloseTo(last.to(), within(1e-6));
                }
                last = held;
            }
        });
    }

    double[] building(Building building) {
        return left(on(building.spot().track(), building.spot().at()), building.offset());
    }

    /** x, y and heading. */
    double[] on(Entity track, double t) {
        if (!ways.containsKey(track)) {
            ways.put(track, way(world.get(track, Track.class)));
        }
        return ways.get(track).apply(t);
    }

    double[] node(Entity entity) {
        return world.find(entity, Pin.class)
                .map(pin -> left(on(pin.spot().track(), pin.spot().at()), pin.offset()))
                .orElseGet(() -> {
                    Node node = world.get(entity, Node.class);
                    return new double[] {node.x(), node.y(), node.heading()};
                });
    }

    static double apart(double[] one, double[] other) {
        return Math.hypot(one[0] - other[0], one[1] - other[1]);
    }

    private DoubleFunction<double[]> way(Track track) {
        if (track.alongside().isPresent()) {
            Span span = track.alongside().get().span();
            return t -> {
                double[] at = left(
                        on(span.track(), span.start() + t * (span.end() - span.start())),
                        track.alongside().get().offset());
                return new double[] {at[0], at[1], at[2] + (span.end() < span.start() ? Math.PI : 0)};
            };
        }
        double[] a = node(track.from());
        double[] d = node(track.to());
        double bearing = Math.atan2(d[1] - a[1], d[0] - a[0]);
        double[] b = ahead(a, Math.copySign(track.bend().leave() * apart(a, d), Math.cos(a[2] - bearing)));
        double[] c = ahead(d, -Math.copySign(track.bend().arrive() * apart(a, d), Math.cos(d[2] - bearing)));
        return t -> {
            double s = 1 - t;
            double[] at = new double[2];
            double[] slope = new double[2];
            for (int i = 0; i < 2; i++) {
                at[i] = s * s * s * a[i] + 3 * s * s * t * b[i] + 3 * s * t * t * c[i] + t * t * t * d[i];
                slope[i] = s * s * (b[i] - a[i]) + 2 * s * t * (c[i] - b[i]) + t * t * (d[i] - c[i]);
            }
            return new double[] {at[0], at[1], Math.atan2(slope[1], slope[0])};
        };
    }

    private double setsOut(Leg leg) {
        return leg.forward() ? on(leg.track(), 0)[2] : on(leg.track(), 1)[2] + Math.PI;
    }

    private static double[] ahead(double[] at, double distance) {
        return new double[] {at[0] + distance * Math.cos(at[2]), at[1] + distance * Math.sin(at[2])};
    }

    private static double[] left(double[] at, double distance) {
        return new double[] {at[0] - distance * Math.sin(at[2]), at[1] + distance * Math.cos(at[2]), at[2]};
    }

    private void refers(Entity entity, Entity target, Class<?> type) {
        assertThat(world.has(target, type))
                .as("%s refers to %s as a %s", entity, target, type.getSimpleName())
                .isTrue();
    }
}
