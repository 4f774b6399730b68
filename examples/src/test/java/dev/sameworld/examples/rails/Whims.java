package dev.sameworld.examples.rails;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.tools.BuildingTape;
import dev.sameworld.examples.rails.tools.Laying;
import dev.sameworld.examples.rails.tools.ParallelTape;
import dev.sameworld.examples.rails.tools.Removing;
import dev.sameworld.examples.rails.tools.Signalling;
import dev.sameworld.examples.rails.tools.StationTape;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.examples.rails.tools.TrackTape;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Chooses tools and places for them at random. Many of its choices are ones that the game must refuse. */
final class Whims {
    enum Kind {
        TRACK_TAPE,
        BUILDING_TAPE,
        PARALLEL_TAPE,
        STATION_TAPE,
        LAY,
        SIGNAL,
        MOVE,
        REMOVE,
        SERVICE;

        static final List<Kind> TAPES = List.of(TRACK_TAPE, BUILDING_TAPE, PARALLEL_TAPE, STATION_TAPE);
    }

    private final Random random;

    Whims(long seed) {
        this.random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    /** A winding line, each piece of it laid one way or the other. */
    void layLine(Draft draft) {
        Pose pose = new Pose(
                new Point(random.nextDouble(200), random.nextDouble(200)), Point.towards(random.nextDouble(7)));
        Entity last = draft.add(Node.at(pose));
        for (int i = 0; i < 8; i++) {
            double turn = random.nextDouble(-0.7, 0.7);
            double heading = pose.direction().heading();
            pose = new Pose(
                    pose.point().plus(Point.towards(heading + turn * random.nextDouble()), random.nextDouble(90, 200)),
                    Point.towards(heading + turn));
            Entity next = draft.add(Node.at(pose));
            boolean forward = random.nextBoolean();
            Laying.join(draft, forward ? last : next, forward ? next : last);
            last = next;
        }
    }

    <T> T any(List<T> choices) {
        if (choices.isEmpty()) {
            throw new Refusal("there is nothing to choose from");
        }
        return choices.get(random.nextInt(choices.size()));
    }

    Kind anyKind() {
        return any(List.of(Kind.values()));
    }

    Tape tape(World world, Network network) {
        Leg leg = new Leg(any(world.entities(Track.class)), random.nextBoolean());
        Spot start = spot(network, leg.track());
        for (int i = random.nextInt(6); i > 0 && !network.after(leg).isEmpty(); i--) {
            leg = any(network.after(leg));
        }
        return Tape.between(network, start, spot(network, leg.track()));
    }

    void tape(Draft draft, Kind kind, Tape tape) {
        switch (kind) {
            case TRACK_TAPE -> TrackTape.apply(draft, tape, any(List.of(Fittings.Kind.values())));
            case BUILDING_TAPE -> BuildingTape.apply(draft, tape, random.nextDouble(-60, 60), Building.Style.HOUSE);
            case PARALLEL_TAPE -> ParallelTape.apply(draft, tape, random.nextBoolean());
            default -> StationTape.apply(draft, tape, random.nextBoolean(), "Halt");
        }
    }

    Consumer<Draft> tool(World world, Kind kind) {
        return draft -> {
            switch (kind) {
                case LAY -> lay(world, draft);
                case SIGNAL ->
                    Signalling.toggle(draft, spot(draft, any(world.entities(Track.class))), random.nextBoolean());
                case MOVE -> {
                    Entity node = any(world.entities(Node.class));
                    Laying.move(draft, node, near(draft.pose(node).point(), 12));
                }
                case REMOVE -> {
                    if (random.nextInt(5) == 0) {
                        Removing.station(draft, any(world.entities(Station.class)));
                    } else {
                        Removing.track(draft, any(world.entities(Track.class)));
                    }
                }
                case SERVICE -> service(world, draft);
                default -> tape(draft, kind, tape(world, draft));
            }
        };
    }

    private void lay(World world, Draft draft) {
        Laying.End start = Laying.End.on(draft, spot(draft, any(world.entities(Track.class))));
        Laying.lay(
                draft,
                start,
                random.nextBoolean()
                        ? Laying.End.open(near(start.point(), 250))
                        : Laying.End.on(draft, spot(draft, any(world.entities(Track.class)))));
    }

    private void service(World world, Draft draft) {
        List<Entity> stations = world.entities(Station.class);
        switch (random.nextInt(6)) {
            case 0 -> Removing.line(draft, any(world.entities(Line.class)));
            case 1 ->
                draft.set(
                        any(world.entities(Train.class)),
                        new Train(any(world.entities(Line.class)), random.nextInt(1, 6)));
            default ->
                draft.add(new Train(
                        draft.add(new Line(
                                "Any", 0, List.of(any(stations), any(stations), any(stations)), random.nextBoolean())),
                        2));
        }
    }

    private Spot spot(Network network, Entity track) {
        return Tape.snap(network, new Spot(track, random.nextInt(4) == 0 ? random.nextInt(2) : random.nextDouble()));
    }

    private Point near(Point point, double reach) {
        return new Point(point.x() + random.nextDouble(-reach, reach), point.y() + random.nextDouble(-reach, reach));
    }
}
