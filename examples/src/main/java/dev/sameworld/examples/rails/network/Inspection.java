package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.examples.rails.network.Track.Alongside;
import java.util.ArrayList;
import java.util.List;

/**
 * The rules of a sound network. If they held before an edit, it is enough to look at what the edit affected. The server does
 * that for whatever a client sends, and a client does it first, to say what is wrong while the pointer is still down.
 */
public final class Inspection {
    /** The map reaches this far from its middle, each way. */
    public static final double EDGE = 4000;

    private static final double SHORTEST = 0.5;
    private static final double LONGEST = 1500;
    private static final double TIGHTEST_RADIUS = 25;
    private static final double WIDEST_GAP = 1e-4;
    private static final int MOST_TRACKS_AT_A_NODE = 6;
    private static final int MOST_REFERRERS = 256;

    private final Revision revision;
    private final Network network;

    private Inspection(Revision revision) {
        this.revision = revision;
        this.network = revision.network();
    }

    /** Throws a {@link Refusal} that tells the player of the first thing that is wrong. */
    public static void check(Revision revision) {
        Inspection inspection = new Inspection(revision);
        revision.edited().forEach(inspection::checkUse);
        revision.supports().forEach(inspection::checkUse);
        revision.affected()
                .forEach(entity -> inspection.network.find(entity).ifPresent(part -> inspection.check(entity, part)));
    }

    private void checkUse(Entity entity) {
        Part part = network.find(entity).orElse(null);
        int tracks = network.referrers(entity, Track.class).size();
        if (part instanceof Node || part instanceof Pin) {
            require(tracks > 0, "that would leave a joint with no track");
            require(tracks <= MOST_TRACKS_AT_A_NODE, "too many tracks would meet there");
        } else if (part instanceof Station) {
            require(tracks > 0, "that would leave a station with no platform");
        }
        int referrers = network.referrers(entity, Part.class).size();
        require(part != null || referrers == 0, "something else has been built on that");
        require(referrers <= MOST_REFERRERS, "too much would be attached to one thing");
    }

    private void check(Entity entity, Part part) {
        if (part instanceof Track track) {
            checkShape(entity, track);
            track.fittings().platform().ifPresent(platform -> network.get(platform.station(), Station.class));
            track.alongside().ifPresent(how -> checkRoom(entity, how));
            if (revision.before(entity).orElse(null) instanceof Track was && !was.sameEnds(track)) {
                checkNothingSlid(entity, was, track);
            }
        } else if (part instanceof Node || part instanceof Pin) {
            Point point = network.pose(entity).point();
            require(Math.abs(point.x()) <= EDGE && Math.abs(point.y()) <= EDGE, "that is off the map");
        } else if (part instanceof Building building) {
            network.track(building.spot().track());
        } else if (part instanceof Station station) {
            require(!station.name().isBlank(), "a station needs a name");
        } else if (part instanceof Line line) {
            require(!line.name().isBlank(), "a line needs a name");
            line.stops().forEach(stop -> network.get(stop, Station.class));
        } else if (part instanceof Train train) {
            network.get(train.line(), Line.class);
        }
    }

    /** Each condition is one that NaN fails. */
    private void checkShape(Entity entity, Track track) {
        Curve curve = network.curve(entity);
        double length = curve.length();
        require(
                length >= SHORTEST && !track.from().equals(track.to()),
                "that would leave a piece of track too short to keep");
        require(length <= LONGEST, "that is too long for one piece of track");
        require(curve.widerThan(TIGHTEST_RADIUS), "that bends too sharply");
        require(
                meet(curve.pose(0), network.pose(track.from())) && meet(curve.pose(1), network.pose(track.to())),
                "that would pull a parallel track apart");
    }

    private static boolean meet(Pose end, Pose node) {
        return end.point().distanceTo(node.point()) <= WIDEST_GAP
                && Math.abs(end.direction().left().dot(node.direction())) <= WIDEST_GAP;
    }

    /** A child must keep clear of its parent, its siblings and its grandparent. */
    private void checkRoom(Entity child, Alongside how) {
        List<Double> taken = new ArrayList<>(List.of(0.0));
        network.children(how.span().track()).forEach((sibling, other) -> {
            if (!sibling.equals(child) && other.span().overlaps(how.span())) {
                taken.add(other.offset());
            }
        });
        network.track(how.span().track())
                .alongside()
                .ifPresent(above -> taken.add(above.span().left(-above.offset())));
        require(
                taken.stream().allMatch(offset -> Math.abs(offset - how.offset()) >= Track.SPACING / 2),
                "there is a track on that side already");
    }

    /** Whoever splits or rejoins a track must move all that is attached to it, and cannot have if it came since they looked. */
    private void checkNothingSlid(Entity entity, Track was, Track now) {
        network.referrers(entity, Part.class).forEach((attached, part) -> {
            Spot spot =
                    part instanceof Pin pin ? pin.spot() : part instanceof Building building ? building.spot() : null;
            boolean stays = spot != null && spot.at() == 0 && was.from().equals(now.from());
            require(stays || revision.edited().contains(attached), "something else has been built along that track");
        });
    }

    private static void require(boolean condition, String reason) {
        if (!condition) {
            throw new Refusal(reason);
        }
    }
}
