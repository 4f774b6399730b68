package dev.sameworld.rails.draw;

import dev.sameworld.Entity;
import dev.sameworld.World;
import dev.sameworld.examples.rails.Centreline;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.examples.rails.traffic.Passengers;
import dev.sameworld.examples.rails.traffic.Platforms;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Route.Held;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** What moves. It follows the centrelines, which only the server writes, so trains keep to confirmed track. */
public final class TrafficArt {
    private static final int INK = 0x1f2733ff;
    private static final List<Integer> COATS = List.of(0x35507aff, 0xb5473cff, 0x3f7a57ff, 0xd08a2cff, 0x6a4c8cff);

    private TrafficArt() {}

    static void draw(Sketch sketch, World world, Network network, double scale) {
        Set<Leg> cleared = new HashSet<>();
        world.each(
                Route.class,
                Motion.class,
                (train, route, motion) -> route.legs().stream()
                        .filter(held -> held.to() > motion.odometer() && !held.equals(route.last()))
                        .forEach(held -> cleared.add(held.leg())));
        world.each(
                Platforms.class,
                Passengers.class,
                (station, platforms, waiting) -> crowd(sketch, network, platforms, waiting.count()));
        world.each(Track.class, (track, part) -> signals(sketch, network, track, cleared, scale));
        world.each(Train.class, (entity, train) -> train(sketch, world, entity, train, scale));
    }

    /** A signal stands on the driver's right, and is green once a train has been given the track beyond it. */
    public static void signals(Sketch sketch, Network network, Entity track, Set<Leg> cleared, double scale) {
        double radius = Math.max(2, 2.4 / scale);
        for (Leg leg : List.of(new Leg(track, true), new Leg(track, false))) {
            if (network.track(track).fittings().signal(leg.forward()) && network.isPlaced(track)) {
                Pose post = network.curve(leg.span()).pose(1).shifted(-7.5);
                sketch.line(post.point(), post.point().plus(post.direction(), -3 * radius), 0.7 * radius, INK);
                sketch.disc(post.point(), 1.5 * radius, INK);
                sketch.disc(post.point(), radius, cleared.contains(leg) ? 0x4ade80ff : 0xff5a5aff);
            }
        }
    }

    /** The place so far behind a train's nose, unless it is in the depot. */
    public static Optional<Point> behindNose(World world, Entity train, double metres) {
        return world.find(train, Route.class)
                .filter(route -> !route.legs().isEmpty())
                .flatMap(route -> {
                    double odometer = world.get(train, Motion.class).odometer() - metres;
                    Held held = route.at(odometer);
                    return world.find(held.leg().track(), Centreline.class)
                            .map(centreline -> centreline.at(held, odometer));
                });
    }

    private static void train(Sketch sketch, World world, Entity entity, Train train, double scale) {
        int colour = world.find(train.line(), Line.class).map(Line::rgb).orElse(0) << 8 | 0xff;
        double width = Math.max(6, 4.5 / scale);
        for (int car = 0; car < train.cars(); car++) {
            double metres = (car + 0.5) * Train.CAR_LENGTH;
            Optional<Point> front = behindNose(world, entity, metres - 6);
            Optional<Point> back = behindNose(world, entity, metres + 6);
            if (front.isPresent() && back.isPresent()) {
                Pose pose = new Pose(
                        front.get().lerp(back.get(), 0.5),
                        front.get().minus(back.get()).unit());
                double length = Train.CAR_LENGTH - 2;
                if (inTunnel(world, entity, metres)) {
                    sketch.box(pose, length, width, 2, Sketch.faded(colour, 0x58));
                    continue;
                }
                sketch.box(
                        new Pose(pose.point().plus(TrackArt.SHADOW, 0.7), pose.direction()),
                        length,
                        width + 1,
                        2.5,
                        0x00000038);
                sketch.box(pose, length + 1.2, width + 1.2, 2.6, INK);
                sketch.box(pose, length, width, 2, colour);
                sketch.box(pose, length - 8, width * 0.36, 0.8, 0xffffffa0);
                if (car == 0) {
                    sketch.box(
                            new Pose(pose.point().plus(pose.direction(), 6.8), pose.direction()),
                            1.6,
                            width * 0.7,
                            0.6,
                            INK);
                }
            }
        }
    }

    private static boolean inTunnel(World world, Entity train, double behindNose) {
        Held held =
                world.get(train, Route.class).at(world.get(train, Motion.class).odometer() - behindNose);
        return world.find(held.leg().track(), Track.class)
                .filter(track -> track.fittings().kind() == Fittings.Kind.TUNNEL)
                .isPresent();
    }

    /** One dot for each passenger. Each has a place of their own, so nobody moves when another comes. */
    private static void crowd(Sketch sketch, Network network, Platforms platforms, int count) {
        Random places = new Random(1);
        for (int i = 0; i < count; i++) {
            Entity track =
                    platforms.tracks().get(places.nextInt(platforms.tracks().size()));
            Spot spot = new Spot(track, places.nextDouble(0.03, 0.97));
            double out = places.nextDouble(7.2, 12);
            int coat = COATS.get(i % COATS.size());
            network.find(track, Track.class)
                    .filter(part -> network.isPlaced(track))
                    .flatMap(part -> part.fittings().platform())
                    .ifPresent(platform ->
                            sketch.box(network.pose(spot).shifted(platform.onLeft() ? out : -out), 1.5, 1.5, 0, coat));
        }
    }
}
