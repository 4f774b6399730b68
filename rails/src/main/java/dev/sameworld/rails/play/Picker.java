package dev.sameworld.rails.play;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Spot;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.tools.Laying;
import dev.sameworld.examples.rails.tools.Tape;
import dev.sameworld.examples.rails.traffic.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what the pointer means. */
final class Picker {
    private static final double REACH_PIXELS = 12;
    /** The pointer may be this far from the end of a tape, as it also picks a side. */
    private static final double TAPE_REACH = 150;

    private final World world;
    private final Network network;
    private final double reach;

    Picker(Editor editor) {
        this.world = editor.client.world();
        this.network = editor.map.network();
        this.reach = Math.max(5, REACH_PIXELS / editor.map.camera.scale());
    }

    Optional<Spot> track(Point point) {
        return near(point, reach).findFirst();
    }

    /** On a track, a joint that is in reach wins. */
    Laying.End end(Point point) {
        return track(point)
                .map(spot -> Stream.of(new Spot(spot.track(), 0), new Spot(spot.track(), 1))
                        .filter(end -> distance(end, point) < reach)
                        .min(Comparator.comparingDouble(end -> distance(end, point)))
                        .orElse(spot))
                .map(spot -> Laying.End.on(network, spot))
                .orElseGet(() -> Laying.End.open(point));
    }

    /** It ends on the track that is nearest the pointer, unless another that is almost as near takes much less tape. */
    Tape tape(Point from, Point to) {
        Spot start = track(from).orElseThrow(() -> new Refusal("start the tape on a track"));
        List<Tape> tapes = new ArrayList<>();
        Refusal refused = new Refusal("drag along the track");
        for (Spot end : near(to, Math.max(reach, TAPE_REACH)).limit(8).toList()) {
            try {
                tapes.add(Tape.between(network, start, end));
            } catch (Refusal refusal) {
                refused = refusal;
            }
        }
        if (tapes.isEmpty()) {
            throw refused;
        }
        return Collections.min(
                tapes, Comparator.comparingDouble(tape -> distance(tape.end(), to) + tape.length(network) / 30));
    }

    Optional<Entity> node(Point point) {
        return closest(
                world.entities(Node.class),
                point,
                reach,
                entity -> network.pose(entity).point());
    }

    Optional<Entity> building(Point point) {
        return closest(
                world.entities(Building.class).stream()
                        .filter(network::isPlaced)
                        .toList(),
                point,
                12,
                entity -> network.pose(world.get(entity, Building.class)).point());
    }

    /** Its platforms count, and its label. */
    Optional<Entity> station(Point point, double scale) {
        Optional<Entity> byPlatform = near(point, reach + 12)
                .flatMap(spot -> network.track(spot.track()).fittings().platform().stream())
                .map(Fittings.Platform::station)
                .findFirst();
        return byPlatform.or(() -> world.entities(Station.class, Site.class).stream()
                .filter(station -> {
                    Point off = point.minus(Labels.place(world.get(station, Site.class), scale))
                            .times(scale);
                    return Math.abs(off.x()) < 60 && Math.abs(off.y()) < 12;
                })
                .findFirst());
    }

    private Optional<Entity> closest(List<Entity> parts, Point point, double within, Function<Entity, Point> place) {
        return parts.stream()
                .filter(entity -> place.apply(entity).distanceTo(point) < within)
                .min(Comparator.comparingDouble(entity -> place.apply(entity).distanceTo(point)));
    }

    /** The closest spot of each track in reach, nearest first. */
    private Stream<Spot> near(Point point, double within) {
        return world.entities(Track.class).stream()
                .filter(track -> network.isPlaced(track) && network.curve(track).mayComeWithin(within, point))
                .map(track -> new Spot(track, network.curve(track).nearest(point)))
                .filter(spot -> distance(spot, point) < within)
                .sorted(Comparator.comparingDouble(spot -> distance(spot, point)))
                .map(spot -> Tape.snap(network, spot));
    }

    private double distance(Spot spot, Point point) {
        return network.pose(spot).point().distanceTo(point);
    }
}
