package dev.sameworld.examples.rails.server;

import dev.sameworld.Entity;
import dev.sameworld.Tx;
import dev.sameworld.examples.rails.Centreline;
import dev.sameworld.examples.rails.network.Curve;
import dev.sameworld.examples.rails.network.Leg;
import dev.sameworld.examples.rails.network.Network;
import dev.sameworld.examples.rails.network.Point;
import dev.sameworld.examples.rails.network.References;
import dev.sameworld.examples.rails.network.Revision;
import dev.sameworld.examples.rails.network.Track;
import dev.sameworld.examples.rails.network.Train;
import dev.sameworld.examples.rails.traffic.Motion;
import dev.sameworld.examples.rails.traffic.Rail;
import dev.sameworld.examples.rails.traffic.Route;
import dev.sameworld.examples.rails.traffic.Route.Held;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps trains on the rails through an edit. A train moves with track that is moved. Where track is split or rejoined, it stays
 * just where it is, at the same speed. It stops short of track that is removed ahead, and goes to the depot if there is none
 * left beneath it.
 */
final class Reseating {
    /** Two ways that never part by more than this are the same way. */
    private static final double NEAR = 0.5;

    /** A train's route as it lay on the map before the edit. */
    private record Trail(Route route, Map<Entity, Centreline> centrelines) {
        Point at(double odometer) {
            Held held = route.at(odometer);
            return Objects.requireNonNull(centrelines.get(held.leg().track())).at(held, odometer);
        }
    }

    private final Tx tx;
    private final Revision revision;
    private final Network network;
    private final SortedMap<Entity, Trail> trails = new TreeMap<>();
    /** Tracks that are new, or that have other ends than before. */
    private final SortedSet<Entity> recut = new TreeSet<>();

    /** Make it while the tracks still have their old centrelines. */
    Reseating(Tx tx, Revision revision) {
        this.tx = tx;
        this.revision = revision;
        this.network = revision.network();
        for (Entity entity : revision.affected()) {
            if (network.find(entity, Track.class).isPresent() && !keepsItsEnds(entity)) {
                recut.add(entity);
            }
            if (tx.has(entity, Centreline.class)) {
                tx.roomObject(References.class).to(entity).stream()
                        .filter(referrer -> tx.has(referrer, Route.class))
                        .forEach(train -> trails.computeIfAbsent(train, this::trail));
            }
        }
    }

    private Trail trail(Entity train) {
        Route route = tx.get(train, Route.class);
        Map<Entity, Centreline> centrelines = new HashMap<>();
        route.tracks().forEach(track -> centrelines.put(track, tx.get(track, Centreline.class)));
        return new Trail(route, centrelines);
    }

    /** Call it once the tracks have their new rails. */
    void reseat() {
        Set<Entity> taken = new HashSet<>();
        trails.forEach((train, trail) -> {
            if (tx.find(train, Route.class).equals(Optional.of(trail.route()))) {
                double nose = tx.get(train, Motion.class).odometer();
                double tail = nose - tx.get(train, Train.class).length();
                Route route = isWhole(trail.route()) ? stretched(trail.route(), nose) : retraced(trail, tail, nose);
                // Two tracks that were rejoined may have had a train each.
                Route kept = Collections.disjoint(taken, route.tracks()) ? route : Route.NONE;
                taken.addAll(kept.tracks());
                tx.set(train, kept);
            }
        });
    }

    private boolean keepsItsEnds(Entity track) {
        return revision.before(track).orElse(null) instanceof Track was
                && network.find(track, Track.class).filter(was::sameEnds).isPresent();
    }

    private boolean isWhole(Route route) {
        List<Leg> legs = route.legs().stream().map(Held::leg).toList();
        return route.tracks().stream().allMatch(this::keepsItsEnds)
                && IntStream.range(1, legs.size())
                        .allMatch(i -> onwards(legs.get(i - 1)).contains(legs.get(i)));
    }

    /** The same legs at their new lengths, with the nose as far through its leg as it was. */
    private Route stretched(Route old, double nose) {
        Route route = Route.NONE.plus(tx, old.legs().stream().map(Held::leg).toList());
        Held was = old.at(nose);
        Held now = route.legs().get(old.legs().indexOf(was));
        double fraction = (nose - was.from()) / (was.to() - was.from());
        return route.shifted(nose - now.from() - fraction * (now.to() - now.from()));
    }

    /** Finds the tracks that now lie where the old ones did, from the tail onwards. */
    private Route retraced(Trail trail, double tail, double nose) {
        double start = Math.max(tail, trail.route().first().from());
        double end = trail.route().last().to();
        Set<Entity> usable = new TreeSet<>(recut);
        trail.route().tracks().stream()
                .filter(track -> tx.has(track, Rail.class))
                .forEach(usable::add);
        Point first = trail.at(start);
        Optional<Held> next = closest(
                trail,
                start,
                usable.stream()
                        .filter(track -> network.curve(track).mayComeWithin(NEAR, first))
                        .flatMap(track -> Stream.of(new Leg(track, true), new Leg(track, false)))
                        .map(leg -> laidThrough(leg, first, start)));
        List<Held> legs = new ArrayList<>();
        while (next.isPresent()) {
            Held last = next.get();
            legs.add(last);
            next = closest(
                    trail,
                    last.to(),
                    onwards(last.leg()).stream()
                            .filter(leg -> usable.contains(leg.track()) && last.to() < end - NEAR / 2)
                            .map(leg -> new Held(leg, last.to(), last.to() + length(leg.track()))));
        }
        Route route = new Route(legs);
        return legs.isEmpty() || route.last().to() < Math.min(nose, end) - NEAR ? Route.NONE : route;
    }

    /** The leg, with its point nearest to this one at this reading. */
    private Held laidThrough(Leg leg, Point point, double odometer) {
        Curve curve = network.curve(leg.span());
        double t = curve.nearest(point);
        double from = odometer - (t == 0 ? 0 : curve.between(0, t).length());
        return new Held(leg, from, from + length(leg.track()));
    }

    /** Of those that keep to the trail from this reading on, the one that keeps to it best. */
    private Optional<Held> closest(Trail trail, double start, Stream<Held> candidates) {
        ToDoubleFunction<Held> straying = held -> {
            Centreline centreline = tx.get(held.leg().track(), Centreline.class);
            double end = Math.min(held.to(), trail.route().last().to());
            return Stream.of(start, (start + end) / 2, end)
                    .mapToDouble(odometer -> centreline.at(held, odometer).distanceTo(trail.at(odometer)))
                    .max()
                    .orElseThrow();
        };
        return candidates
                .filter(held -> held.to() > start + NEAR / 2 && straying.applyAsDouble(held) < NEAR)
                .min(Comparator.comparingDouble(straying));
    }

    private List<Leg> onwards(Leg leg) {
        return tx.get(leg.track(), Rail.class).exit(leg.forward()).onwards();
    }

    private double length(Entity track) {
        return tx.get(track, Rail.class).length();
    }
}
