package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.internal.game.Binding;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Ticks;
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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A client's copy of its view: baselines as the server has them, and a world of the game's own values. */
final class Replica {
    private static final int MAX_ENTITIES = 1 << 22;

    private record Known(long id, Map<Integer, Baseline> baselines) {}

    /** One of the server's components that this side has too. */
    private record Match(ComponentType type, Binding binding) {}

    final WorldState world;
    final Smoother smoother;
    private final Schema schema;
    private final @Nullable Match[] matches;
    private final Column<Known> entities = new Column<>();
    private final Places<Known> places = new Places<>();
    private final List<Long> teleported = new ArrayList<>();
    private ChangeLog log;

    /** Throws {@link Disconnected} if a component that both sides have does not match. */
    Replica(Components components, Schema schema) {
        this.schema = schema;
        this.world = new WorldState(components, new Ticks(schema.tickRate()));
        this.smoother = new Smoother(components);
        this.log = new ChangeLog(world);
        this.matches = new Match[schema.components().size()];
        for (int i = 0; i < matches.length; i++) {
            Schema.Component component = schema.components().get(i);
            ComponentType type = components.named(component.name());
            matches[i] = type == null ? null : new Match(type, type.value().bindTo(component.type()));
        }
    }

    void readDeltas(BitReader in) {
        long index = -1;
        do {
            index += in.gamma() + 1;
            if (index >= matches.length) {
                throw BitReader.malformed("there is no component number " + index);
            }
            long place = 0;
            do {
                place += in.gamma();
                long end = place + in.gamma() + 1;
                if (end > places.size()) {
                    throw BitReader.malformed("a run goes past the end of the view");
                }
                for (; place < end; place++) {
                    readDelta(in, places.get((int) place), (int) index);
                }
            } while (in.bit());
        } while (in.bit());
    }

    private void readDelta(BitReader in, Known entity, int index) {
        Schema.Component component = schema.components().get(index);
        Baseline before = entity.baselines().get(index);
        if (before == null) {
            throw BitReader.malformed("a delta changes a " + component.name() + " that is not there");
        }
        Baseline after = before.readDelta(in, component, world.tick());
        entity.baselines().put(index, after);
        show(entity.id(), index, before, after);
    }

    /** The tick is that of the update in which the section began. */
    void readEntity(BitReader in, long tick) {
        long id = in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity");
        Known entity = entities.get(id);
        if (entity == null) {
            if (entities.size() == MAX_ENTITIES) {
                throw BitReader.tooLarge("a count of entities", MAX_ENTITIES + 1, MAX_ENTITIES);
            }
            entity = new Known(id, new HashMap<>(4));
            entities.put(id, entity);
            places.put(id, entity);
            log.write(id, world.components().alive, true);
        }
        Map<Integer, Baseline> before = new HashMap<>(entity.baselines());
        for (int left = in.count(matches.length, "a count of changes"); left > 0; left--) {
            int index = Baseline.readChange(in, schema, entity.baselines(), tick);
            show(id, index, before.get(index), entity.baselines().get(index));
        }
    }

    void readGone(BitReader in) {
        long id = in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity");
        if (entities.put(id, null) == null) {
            throw BitReader.malformed("entity " + id + " leaves a view that it is not in");
        }
        places.remove(id);
        smoother.snap(id);
        log.despawn(id);
        if (id == Entity.WORLD.id()) {
            log.write(id, world.components().alive, true);
        }
    }

    private void show(long id, int index, @Nullable Baseline before, @Nullable Baseline after) {
        Match match = matches[index];
        if (match == null) {
            return;
        }
        ComponentType type = match.type();
        Schema.Component component = schema.components().get(index);
        Object old = world.read(id, type);
        Object value = after == null ? null : decode(match.binding(), after.value());
        log.write(id, type, value);
        if (type == world.components().jumps) {
            teleported.add(id);
        } else if (before == null || after == null || old == null || value == null) {
            smoother.forget(id, type);
        } else if (component.smoothed()) {
            smoother.changed(id, type, component.period(), before.tick(), old, after.tick(), value);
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

    /** Makes this world like a later connection's, and returns what that changed. Only in one login do ids mean the same. */
    ChangeLog changeInto(Replica later, boolean sameLogin) {
        ChangeLog changes = new ChangeLog(world);
        Column<Object> alive = world.column(world.components().alive);
        for (long id = alive.after(0); id > 0; id = alive.after(id)) {
            if (!sameLogin || !later.world.exists(id)) {
                changes.despawn(id);
            }
        }
        Column<Object> laterAlive = later.world.column(world.components().alive);
        for (long id = laterAlive.after(0); id > 0; id = laterAlive.after(id)) {
            for (ComponentType type : world.components().all()) {
                changes.write(id, type, later.world.read(id, type));
            }
        }
        return changes;
    }

    /** Ends an update, and returns what it changed. */
    ChangeLog finishUpdate() {
        places.settle();
        teleported.forEach(smoother::snap);
        teleported.clear();
        ChangeLog finished = log;
        log = new ChangeLog(world);
        return finished;
    }
}
