package dev.sameworld.examples.rails.server;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Draft;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Line;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.tools.BuildingTape;
import dev.sameworld.examples.rails.tools.Laying;
import dev.sameworld.examples.rails.tools.ParallelTape;
import dev.sameworld.examples.rails.tools.Signalling;
import dev.sameworld.examples.rails.tools.StationTape;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.examples.rails.tools.TrackTape;
import dev.sameworld.examples.rails.traffic.Passengers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The network that a new room starts with: a double ring round a lake, and two single branches. It is built with the players' tools. */
final class Lakeside {
    private final Draft draft;
    private final List<Entity> nodes = new ArrayList<>();

    private Lakeside(Draft draft) {
        this.draft = draft;
    }

    static void build(Draft draft) {
        new Lakeside(draft).build();
    }

    private void build() {
        // Anticlockwise, so that the parent is the outer track and trains on it keep to the right.
        List<Leg> ring = through(
                node(-260, -270, 0),
                node(60, -270, 0),
                node(330, -200, 35),
                node(450, -20, 90),
                node(450, 120, 90),
                node(250, 320, 180),
                node(-40, 320, 180),
                node(-330, 270, 205),
                node(-500, 60, 270),
                node(-500, -60, 270));
        Entity first = nodes.get(0);
        List<Leg> closed = new ArrayList<>(ring);
        closed.add(new Leg(Laying.join(draft, nodes.get(nodes.size() - 1), first), true));
        ParallelTape.apply(draft, new Tape(closed.stream().map(Leg::span).toList()), true);

        Entity market = station("Market Cross", -200, -270, 10, -270);
        Entity mill = station("Millbrook", 440, -70, 448, 135);
        Entity fell = station("Fellgate", 210, 320, 5, 320);
        Entity willow = station("Willow End", -492, 110, -499, -90);

        through(joint(10, -270), node(250, -370, -35), node(470, -440, 0), node(790, -400, 20));
        Entity harbour = station("Herring Quay", 560, -440, 770, -408);
        through(joint(5, 320), node(-250, 420, 155), node(-520, 480, 180), node(-800, 400, 215), node(-900, 200, 265));
        Entity pines = station("Three Pines", -280, 432, -490, 480);
        Entity tarn = station("High Tarn", -815, 390, -898, 215);

        TrackTape.apply(draft, tape(200, -255, 345, -188), Fittings.Kind.VIADUCT);
        TrackTape.apply(draft, tape(215, -345, 340, -420), Fittings.Kind.VIADUCT);
        TrackTape.apply(draft, tape(-580, 478, -750, 432), Fittings.Kind.TUNNEL);
        TrackTape.apply(draft, tape(-70, 320, -470, 160), Fittings.Kind.EXPRESS);
        for (Point place :
                List.of(new Point(150, -265), new Point(400, 250), new Point(-260, 295), new Point(-420, -220))) {
            signalBothTracks(place);
        }

        street(-250, -270, 0, -270, -34, Building.Style.FLATS);
        street(-290, -268, -20, -270, -60, Building.Style.HOUSE);
        street(-220, -270, -40, -270, -86, Building.Style.HOUSE);
        street(-250, -270, 0, -270, 92, Building.Style.HOUSE);
        street(430, -90, 445, 160, 70, Building.Style.HOUSE);
        street(450, -20, 450, 110, 44, Building.Style.WORKS);
        street(230, 320, -10, 320, 44, Building.Style.HOUSE);
        street(190, 320, 40, 320, 70, Building.Style.FLATS);
        street(-485, 130, -495, -110, -34, Building.Style.HOUSE);
        street(-500, 60, -500, -50, -60, Building.Style.HOUSE);
        street(450, -440, 590, -438, -30, Building.Style.HOUSE);
        street(600, -437, 760, -410, -34, Building.Style.WORKS);
        street(-300, 440, -480, 480, 44, Building.Style.HOUSE);
        street(-820, 385, -897, 220, -34, Building.Style.HOUSE);

        line("Lake Circle", 0xe5484d, true, 3, 4, market, mill, fell, willow);
        line("Shore Circle", 0x2f7de1, true, 3, 3, willow, fell, mill, market);
        line("Harbour Line", 0xf5a524, false, 1, 3, harbour, market);
        line("Mountain Line", 0x8e4ec6, false, 2, 2, tarn, pines, fell);
    }

    /** The first trains find people waiting for them. */
    static void fillPlatforms(Tx tx) {
        tx.each(Line.class, (entity, line) -> {
            for (Entity stop : line.stops()) {
                line.stops().stream()
                        .filter(other -> !other.equals(stop))
                        .forEach(other -> tx.update(stop, Passengers.class, waiting -> waiting.plus(other, 6)));
            }
        });
    }

    private Entity node(double x, double y, double degrees) {
        Entity node = draft.add(Node.at(new Pose(new Point(x, y), Point.towards(Math.toRadians(degrees)))));
        nodes.add(node);
        return node;
    }

    private List<Leg> through(Entity... joints) {
        return IntStream.range(1, joints.length)
                .mapToObj(i -> new Leg(Laying.join(draft, joints[i - 1], joints[i]), true))
                .toList();
    }

    private Entity joint(double x, double y) {
        Spot spot = spot(x, y);
        return draft.track(spot.track()).end(spot.at() > 0.5);
    }

    private Entity station(String name, double x, double y, double toX, double toY) {
        return StationTape.apply(draft, tape(x, y, toX, toY), true, name);
    }

    private void street(double x, double y, double toX, double toY, double offset, Building.Style style) {
        BuildingTape.apply(draft, tape(x, y, toX, toY), offset, style);
    }

    private void signalBothTracks(Point place) {
        Spot outer = spot(place.x(), place.y());
        draft.children(outer.track())
                .forEach((child, how) ->
                        Signalling.toggle(draft, new Spot(child, how.span().fractionAt(outer.at())), false));
        Signalling.toggle(draft, outer, true);
    }

    private void line(String name, int rgb, boolean circular, int trains, int cars, Entity... stops) {
        Entity line = draft.add(new Line(name, rgb, List.of(stops), circular));
        for (int i = 0; i < trains; i++) {
            draft.add(new Train(line, cars));
        }
    }

    private Tape tape(double x, double y, double toX, double toY) {
        return Tape.between(draft, spot(x, y), spot(toX, toY));
    }

    /** The nearest spot on a track that was laid here, or cut from one that was: no child, and no switch of a station. */
    private Spot spot(double x, double y) {
        Point place = new Point(x, y);
        Set<Entity> tracks = new TreeSet<>();
        Queue<Entity> waiting = new ArrayDeque<>(nodes);
        while (!waiting.isEmpty()) {
            draft.leaving(waiting.remove()).stream()
                    .filter(leg -> draft.find(draft.exit(leg), Node.class).isPresent() && tracks.add(leg.track()))
                    .forEach(leg -> waiting.add(draft.exit(leg)));
        }
        return Tape.snap(draft, draft.nearest(tracks, place).orElseThrow());
    }
}
