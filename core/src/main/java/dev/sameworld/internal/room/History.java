package dev.sameworld.internal.room;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.message.Seen;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.Past;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The recent values of rewindable components. It keeps what each commit replaced, so what is still costs nothing. */
final class History {
    private record Replaced(
            long id,
            ComponentType type,
            long tick,
            @Nullable Object before) {}

    private final WorldState world;
    private final Schema schema;
    private final ComponentType jumps;
    private final boolean kept;
    private final double mostTicks;
    private final Deque<Replaced> oldestFirst = new ArrayDeque<>();
    private final Map<ComponentType, Map<Long, Deque<Replaced>>> byEntity = new HashMap<>();
    private long endedTick;

    History(WorldState world, GameDefinition game) {
        this.world = world;
        this.schema = game.schema();
        this.jumps = world.components().jumps;
        this.kept = schema.rewinds();
        this.mostTicks = (double) game.settings().maxRewind.toNanos() * schema.tickRate() / Ticks.NANOS_PER_SECOND;
    }

    void committed(ChangeLog.Change change) {
        if (change.type().rewindable() || (kept && change.type() == jumps)) {
            // What is written between ticks reaches clients with the next.
            long tick = Math.max(world.tick(), endedTick + 1);
            Replaced replaced = new Replaced(change.id(), change.type(), tick, change.before());
            Deque<Replaced> ofEntity = of(change.type()).computeIfAbsent(change.id(), id -> new ArrayDeque<>());
            if (ofEntity.isEmpty() || ofEntity.getLast().tick() < tick) {
                ofEntity.add(replaced);
                oldestFirst.add(replaced);
            }
        }
    }

    void endTick() {
        endedTick = world.tick();
        while (!oldestFirst.isEmpty() && oldestFirst.element().tick() < world.tick() - mostTicks) {
            Replaced old = oldestFirst.remove();
            Deque<Replaced> ofEntity = requireNonNull(of(old.type()).get(old.id()));
            ofEntity.remove();
            if (ofEntity.isEmpty()) {
                of(old.type()).remove(old.id());
            }
        }
    }

    private Map<Long, Deque<Replaced>> of(ComponentType type) {
        return byEntity.computeIfAbsent(type, any -> new HashMap<>());
    }

    /** The log holds what the running rule has written, which is no more part of the past than any commit of this tick. */
    Past behind(Seen.Lag lag, ChangeLog uncommitted) {
        return new Moment(lag, uncommitted);
    }

    private final class Moment implements Past {
        private final Seen.Lag lag;
        private final ChangeLog uncommitted;
        private final double earliest = world.tick() - mostTicks;

        Moment(Seen.Lag lag, ChangeLog uncommitted) {
            this.lag = lag;
            this.uncommitted = uncommitted;
        }

        @Override
        public Collection<Long> changed(ComponentType type) {
            List<Long> ids = new ArrayList<>(of(type).keySet());
            uncommitted.changes().stream()
                    .filter(change -> change.type() == type)
                    .forEach(change -> ids.add(change.id()));
            return ids;
        }

        /** Follows how a client draws: between updates if smoothed, and never from before a spawn or teleport that it has heard of. */
        @Override
        public @Nullable Object value(long id, ComponentType type, @Nullable Object present) {
            long heard = (long) Math.ceil(Math.max(earliest, (double) (world.tick() - lag.update())));
            Object latest = at(heard, id, type, present);
            if (latest == null || !type.smoothed() || lag.equals(Seen.Lag.NONE)) {
                return latest;
            }
            double drawn = Math.max(
                    earliest,
                    world.tick()
                            - lag.render()
                            - schema.components().get(type.index()).period());
            for (Replaced jump : replaced(id, jumps)) {
                drawn = jump.tick() <= heard ? Math.max(drawn, (double) jump.tick()) : drawn;
            }
            for (Replaced change : replaced(id, type)) {
                drawn = change.before() == null && change.tick() <= heard
                        ? Math.max(drawn, (double) change.tick())
                        : drawn;
            }
            if (drawn >= heard) {
                return latest;
            }
            long tick = (long) Math.floor(drawn);
            Object from = at(tick, id, type, present);
            Object to = at(tick + 1, id, type, present);
            return from == null || to == null ? latest : type.value().form().blend(from, to, drawn - tick);
        }

        /** As of that tick's end. */
        private @Nullable Object at(long tick, long id, ComponentType type, @Nullable Object present) {
            for (Replaced change : replaced(id, type)) {
                if (change.tick() > tick) {
                    return change.before();
                }
            }
            for (ChangeLog.Change change : uncommitted.changes()) {
                if (change.id() == id && change.type() == type) {
                    return change.before();
                }
            }
            return present;
        }

        private Collection<Replaced> replaced(long id, ComponentType type) {
            Deque<Replaced> ofEntity = of(type).get(id);
            return ofEntity == null ? List.of() : ofEntity;
        }
    }
}
