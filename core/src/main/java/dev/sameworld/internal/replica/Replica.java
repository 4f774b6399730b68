package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.internal.delta.DeltaReader;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.simulation.Follower;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Places;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client's copy of its view: baselines as the server has them, and a world of the game's own values. */
final class Replica {
    private static final int MAX_ENTITIES = 1 << 22;

    /** The tick of the baseline before a component's first. */
    private static final long NEVER = Long.MIN_VALUE;

    /**
     * One of the server's components that this side has too.
     *
     * @param twin the number of its exact form, or of its rounded one; otherwise -1
     */
    private record Match(ComponentType type, Binding binding, boolean exact, int twin) {}

    final WorldState world;
    final Smoother smoother;
    final HeldChunks chunks;
    final DeltaReader deltas;
    private final Schema schema;
    private final @Nullable Match[] matches;
    private final Column<Boolean> entities = new Column<>();
    private final Places<Boolean> places = new Places<>();

    /** By component, so that an update walks memory in order. */
    private final List<Column<Baseline>> baselines = new ArrayList<>();

    private final List<Long> teleported = new ArrayList<>();
    private final Repeats repeats = new Repeats("an entity");
    private ChangeLog log;

    /** Throws {@link Disconnected} if a component that both sides have does not match. */
    Replica(Components components, Schema schema) {
        this.schema = schema;
        this.world = new WorldState(components, new Ticks(schema.tickRate()));
        this.smoother = new Smoother(components);
        this.chunks = new HeldChunks(world, schema);
        this.deltas = new DeltaReader(schema, new Viewed());
        this.log = new ChangeLog(world);
        this.matches = new Match[schema.components().size()];
        Map<String, Integer> numbers = new HashMap<>();
        schema.components().forEach(component -> numbers.put(component.name(), numbers.size()));
        for (int i = 0; i < matches.length; i++) {
            matches[i] = match(components, schema.components().get(i), numbers);
            baselines.add(new Column<>());
        }
    }

    private static @Nullable Match match(
            Components components, Schema.Component component, Map<String, Integer> numbers) {
        String name = component.name();
        boolean exact = name.endsWith(Components.EXACT_SUFFIX);
        String rounded = exact ? name.substring(0, name.length() - Components.EXACT_SUFFIX.length()) : name;
        ComponentType type = components.named(rounded);
        if (type == null) {
            return null;
        }
        Binding binding = (exact ? type.value().exact() : type.value()).bindTo(component.type());
        return new Match(
                type, binding, exact, numbers.getOrDefault(exact ? rounded : name + Components.EXACT_SUFFIX, -1));
    }

    @Nullable
    Object received(long id, int component) {
        Baseline baseline = baselines.get(component).get(id);
        return baseline == null ? null : baseline.value(schema.components().get(component));
    }

    private final class Viewed implements DeltaReader.View {
        @Override
        public int size() {
            return places.size();
        }

        @Override
        public long idAt(int place) {
            return places.idAt(place);
        }

        @Override
        public boolean has(long id, int component) {
            return baselines.get(component).get(id) != null;
        }

        @Override
        public void change(long id, int index, long[] residuals, int first, BitReader deltas) {
            Baseline baseline = requireNonNull(baselines.get(index).get(id));
            long earlierTick = baseline.tick();
            baseline.step(schema.components().get(index), world.tick(), residuals, first, deltas);
            show(id, index, earlierTick, baseline);
        }
    }

    /** The tick is that of the update in which the section began. */
    void readEntity(BitReader in, long tick) {
        long id = in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity");
        if (inView(id)) {
            repeats.count(id);
        } else {
            if (entities.size() == MAX_ENTITIES) {
                throw BitReader.tooLarge("a count of entities", MAX_ENTITIES + 1, MAX_ENTITIES);
            }
            entities.put(id, true);
            places.put(id, true);
            log.write(id, world.components().alive, true);
        }
        Map<Integer, @Nullable Baseline> before = new LinkedHashMap<>();
        for (int left = in.count(matches.length, "a count of changes"); left > 0; left--) {
            Baseline.Change change = Baseline.readChange(
                    in, schema, index -> baselines.get(index).get(id), tick);
            if (before.containsKey(change.index())) {
                throw BitReader.malformed("one section changes a component of entity " + id + " twice");
            }
            before.put(change.index(), baselines.get(change.index()).put(id, change.after()));
        }
        before.forEach((index, earlier) -> {
            int twin =
                    matches[index] == null ? -1 : requireNonNull(matches[index]).twin();
            // What is drawn goes on from one form of a component to the other.
            Baseline drawn = earlier != null || twin < 0
                    ? earlier
                    : before.getOrDefault(twin, baselines.get(twin).get(id));
            show(
                    id,
                    index,
                    drawn == null ? NEVER : drawn.tick(),
                    baselines.get(index).get(id));
        });
    }

    void readChunk(BitReader in) {
        chunks.readChunk(in, log);
    }

    boolean inView(long id) {
        return entities.get(id) != null;
    }

    /** The changes of the update that is being read. */
    ChangeLog log() {
        return log;
    }

    /** A simulation keeps its own part, even if that is only a zone: it changes at its step, and never with the view. */
    void readGone(BitReader in, @Nullable Follower simulation) {
        long id = in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity");
        if (entities.put(id, null) == null) {
            throw BitReader.malformed("entity " + id + " leaves a view that it is not in");
        }
        places.remove(id);
        baselines.forEach(column -> column.put(id, null));
        smoother.snap(id);
        if (simulation != null && simulation.started()) {
            world.components().replicated().stream()
                    .filter(type -> !type.simulated())
                    .forEach(type -> log.write(id, type, null));
            log.write(id, world.components().alive, simulation.holds(id) ? true : null);
        } else {
            log.despawn(id);
        }
        if (id == Entity.WORLD.id()) {
            log.write(id, world.components().alive, true);
        }
    }

    /** Where there is an exact value, the rounded one is only kept up to date. */
    private void show(long id, int index, long earlierTick, @Nullable Baseline after) {
        Match match = matches[index];
        Baseline twin = match == null || match.twin() < 0
                ? null
                : baselines.get(match.twin()).get(id);
        if (match == null || (twin != null && !match.exact())) {
            if (after != null) {
                // Making the value is what checks its counts.
                after.value(schema.components().get(index));
            }
            return;
        } else if (twin != null && after == null) {
            show(id, match.twin(), earlierTick, twin);
            return;
        }

        ComponentType type = match.type();
        Schema.Component component = schema.components().get(index);
        Object value = after == null ? null : decode(match.binding(), after.value(component));
        Object old = world.write(id, type, value);
        log.note(id, type, old, value);
        if (type == world.components().jumps) {
            teleported.add(id);
        } else if (earlierTick == NEVER || after == null || old == null || value == null) {
            smoother.forget(id, type);
        } else if (component.smoothed()) {
            smoother.changed(id, type, component.period(), earlierTick, old, after.tick(), value);
        }
    }

    static Object decode(Binding binding, Object wire) {
        try {
            return binding.decode(wire);
        } catch (RuntimeException e) {
            throw new Disconnected(
                    Disconnected.Reason.INCOMPATIBLE,
                    binding.local().name() + " cannot be made from the server's value: " + e.getMessage());
        }
    }

    /** Ends an update, and returns what it changed. */
    ChangeLog finishUpdate() {
        places.settle();
        deltas.startUpdate();
        repeats.endUpdate();
        chunks.endUpdate(log);
        teleported.forEach(smoother::snap);
        teleported.clear();
        ChangeLog finished = log;
        log = new ChangeLog(world);
        return finished;
    }
}
