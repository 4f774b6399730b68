package dev.sameworld.examples.rails.network;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.examples.rails.network.Track.Alongside;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Reads a world as a railway. It remembers the curves that it has worked out, so make a new one when the world changes. Where a
 * part is missing or is not what it should be, it throws a {@link Refusal}.
 */
public sealed class Network permits Draft {
    /** The most tracks that a shape may follow from, one after another. A track that follows itself is past any bound. */
    private static final int MOST_GENERATIONS = 32;

    private record Shaped(Curve curve, int generation) {}

    final World world;
    /** The references of parts that have changed since {@link #references} last heard. */
    final References recent = new References();

    private final References references;
    private final Map<Entity, Shaped> shapes = new HashMap<>();

    public Network(World world, References references) {
        this.world = world;
        this.references = references;
    }

    public Optional<Part> find(Entity entity) {
        for (Class<? extends Part> type : Part.TYPES) {
            if (world.has(entity, type)) {
                return Optional.of(world.get(entity, type));
            }
        }
        return Optional.empty();
    }

    public <T extends Part> Optional<T> find(Entity entity, Class<T> type) {
        return find(entity).filter(type::isInstance).map(type::cast);
    }

    public <T extends Part> T get(Entity entity, Class<T> type) {
        return find(entity, type)
                .orElseThrow(() -> new Refusal("that would leave something without its "
                        + type.getSimpleName().toLowerCase(Locale.ROOT)));
    }

    public Track track(Entity entity) {
        return get(entity, Track.class);
    }

    /** The parts of this type that refer to the target, in id order. */
    public <T extends Part> SortedMap<Entity, T> referrers(Entity target, Class<T> type) {
        SortedSet<Entity> candidates = references.to(target);
        candidates.addAll(recent.to(target));
        SortedMap<Entity, T> found = new TreeMap<>();
        for (Entity candidate : candidates) {
            find(candidate, type)
                    .filter(part -> part.references().contains(target))
                    .ifPresent(part -> found.put(candidate, part));
        }
        return found;
    }

    /** These parts, those that refer to them, and so on. */
    public SortedSet<Entity> withDependants(Collection<Entity> parts) {
        SortedSet<Entity> all = new TreeSet<>();
        Queue<Entity> waiting = new ArrayDeque<>(parts);
        while (!waiting.isEmpty()) {
            Entity entity = waiting.remove();
            if (all.add(entity)) {
                waiting.addAll(referrers(entity, Part.class).keySet());
            }
        }
        return all;
    }

    /**
     * Whether it is a track or a building whose place can be worked out. On the server they all are. On a client an edit's
     * entities may arrive apart, and an unconfirmed edit may have removed what another player has just built on.
     */
    public boolean isPlaced(Entity entity) {
        try {
            curve(find(entity, Building.class)
                    .map(building -> building.spot().track())
                    .orElse(entity));
            return true;
        } catch (Refusal adrift) {
            return false;
        }
    }

    /** The tracks that follow this one, and how. */
    public SortedMap<Entity, Alongside> children(Entity track) {
        SortedMap<Entity, Alongside> children = new TreeMap<>();
        referrers(track, Track.class)
                .forEach((child, part) -> part.alongside().ifPresent(how -> children.put(child, how)));
        return children;
    }

    public Entity entry(Leg leg) {
        return exit(leg.reversed());
    }

    public Entity exit(Leg leg) {
        return track(leg.track()).end(leg.forward());
    }

    public List<Leg> leaving(Entity node) {
        List<Leg> legs = new ArrayList<>();
        referrers(node, Track.class)
                .forEach(
                        (entity, track) -> legs.add(new Leg(entity, track.from().equals(node))));
        return legs;
    }

    /** Where a train can go next without reversing. */
    public List<Leg> after(Leg leg) {
        Point direction = curve(leg.span()).pose(1).direction();
        return leaving(exit(leg)).stream()
                .filter(next -> curve(next.span()).pose(0).direction().dot(direction) > 0)
                .toList();
    }

    public Curve curve(Entity track) {
        return shape(track, 0).curve();
    }

    public Curve curve(Span span) {
        return curve(span.track()).between(span.start(), span.end());
    }

    public Pose pose(Spot spot) {
        return curve(spot.track()).pose(spot.at());
    }

    /** Of a {@link Node} or a {@link Pin}. */
    public Pose pose(Entity node) {
        return pose(node, 0);
    }

    public Pose pose(Building building) {
        return pose(building.spot()).shifted(building.offset());
    }

    /** The spot on any of these tracks that is closest to the point. */
    public Optional<Spot> nearest(Collection<Entity> tracks, Point point) {
        return tracks.stream()
                .map(track -> new Spot(track, curve(track).nearest(point)))
                .min(Comparator.comparingDouble(spot -> pose(spot).point().distanceTo(point)));
    }

    void forgetCurves() {
        shapes.clear();
    }

    private Pose pose(Entity node, int depth) {
        return find(node, Pin.class)
                .map(pin -> shape(pin.spot().track(), depth)
                        .curve()
                        .pose(pin.spot().at())
                        .shifted(pin.offset()))
                .orElseGet(() -> get(node, Node.class).pose());
    }

    private Shaped shape(Entity entity, int depth) {
        Shaped known = shapes.get(entity);
        if (depth + (known == null ? 0 : known.generation()) > MOST_GENERATIONS) {
            throw new Refusal("too many tracks would follow one another");
        } else if (known == null) {
            known = workOut(track(entity), depth + 1);
            shapes.put(entity, known);
        }
        return known;
    }

    private Shaped workOut(Track track, int depth) {
        if (track.alongside().isPresent()) {
            Alongside how = track.alongside().get();
            Shaped parent = shape(how.span().track(), depth);
            Curve curve = parent.curve()
                    .shifted(how.offset())
                    .between(how.span().start(), how.span().end());
            return new Shaped(curve, parent.generation() + 1);
        }
        int generation = Stream.of(track.from(), track.to())
                .flatMap(node -> find(node, Pin.class).stream())
                .mapToInt(pin -> shape(pin.spot().track(), depth).generation() + 1)
                .max()
                .orElse(0);
        return new Shaped(Curve.joining(pose(track.from(), depth), pose(track.to(), depth), track.bend()), generation);
    }
}
