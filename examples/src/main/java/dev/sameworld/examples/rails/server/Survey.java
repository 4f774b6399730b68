package dev.sameworld.examples.rails.server;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.rails.Centreline;
import dev.sameworld.examples.rails.network.Building;
import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Fittings;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Node;
import dev.sameworld.examples.rails.network.Part;
import dev.sameworld.examples.rails.network.Pin;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.Pose;
import dev.sameworld.examples.rails.network.Revision;
import dev.sameworld.examples.rails.network.Station;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Journey;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.examples.rails.traffic.Passengers;
import dev.sameworld.examples.rails.traffic.Platforms;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Site;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Brings all that follows from the parts up to date with an edit. Editors never write these components, so they cannot be wrong. */
final class Survey {
    private final Tx tx;
    private final Network network;

    private Survey(Tx tx, Network network) {
        this.tx = tx;
        this.network = network;
    }

    static void update(Tx tx, Revision revision) {
        Network network = revision.network();
        Survey survey = new Survey(tx, network);
        Reseating trains = new Reseating(tx, revision);
        SortedSet<Entity> stale = new TreeSet<>(revision.affected());
        for (Entity support : revision.supports()) {
            Part part = network.find(support).orElse(null);
            if (part instanceof Node || part instanceof Pin) {
                stale.addAll(network.referrers(support, Track.class).keySet());
            } else if (part instanceof Station) {
                stale.add(support);
            }
        }
        for (Entity entity : stale) {
            network.find(entity)
                    .ifPresentOrElse(part -> survey.update(entity, part, revision), () -> tx.despawn(entity));
        }
        trains.reseat();
    }

    private void update(Entity entity, Part part, Revision revision) {
        if (part instanceof Track track) {
            Curve curve = network.curve(entity);
            Entity station =
                    track.fittings().platform().map(Fittings.Platform::station).orElse(Entity.NONE);
            double limit = track.fittings().kind().speedLimit;
            tx.set(
                    entity,
                    new Rail(
                            curve.length(), limit, station, exit(new Leg(entity, false)), exit(new Leg(entity, true))));
            tx.set(entity, Centreline.of(curve));
        } else if (part instanceof Building building) {
            tx.set(entity, Site.at(network.pose(building)));
        } else if (part instanceof Station) {
            station(entity);
        } else if (part instanceof Train && !revision.before(entity).equals(Optional.of(part))) {
            // A train of another length, or on another line, starts again from the depot.
            tx.set(entity, Route.NONE);
            addIfMissing(entity, new Motion(0, 0), new Journey(0, false, tx.step()), Passengers.NONE);
        }
    }

    private Rail.Exit exit(Leg leg) {
        return new Rail.Exit(network.track(leg.track()).fittings().signal(leg.forward()), network.after(leg));
    }

    private void station(Entity station) {
        List<Entity> tracks =
                List.copyOf(network.referrers(station, Track.class).keySet());
        Point sum = new Point(0, 0);
        double length = 0;
        for (Entity track : tracks) {
            Curve curve = network.curve(track);
            sum = sum.plus(curve.pose(0.5).point(), curve.length());
            length += curve.length();
        }
        tx.set(station, new Platforms(tracks));
        tx.set(
                station,
                Site.at(new Pose(
                        sum.times(1 / length),
                        network.curve(tracks.get(0)).pose(0.5).direction())));
        addIfMissing(station, Passengers.NONE);
    }

    private void addIfMissing(Entity entity, Object... components) {
        Stream.of(components)
                .filter(value -> !tx.has(entity, value.getClass()))
                .forEach(value -> tx.set(entity, value));
    }
}
