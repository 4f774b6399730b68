package dev.sameworld.internal.world;

import dev.sameworld.Chunk;
import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.World;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkMissing;
import dev.sameworld.internal.grid.GridShape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Answers a world's queries. A transaction and a client's smoothed world differ only in what they override. */
public abstract class WorldReader implements World {
    public static World of(WorldState state) {
        return new WorldReader() {
            @Override
            protected WorldState state() {
                return state;
            }
        };
    }

    protected abstract WorldState state();

    /** The state, for a query whose answer depends on more than the components that it names. */
    protected WorldState roomState(String query) {
        return state();
    }

    protected @Nullable Object stored(long id, ComponentType type) {
        return state().read(id, type);
    }

    /** Visits, in order, at least the ids that have the component now. */
    protected void forEachCandidate(ComponentType type, LongConsumer visitor) {
        Column<Object> column = state().column(type);
        long last = column.last();
        for (long id = column.after(0); id > 0 && id <= last; id = column.after(id)) {
            visitor.accept(id);
        }
    }

    /** Visits, once each, at least the ids within the radius. */
    protected void forEachCandidate(Place centre, double radius, LongConsumer visitor) {
        state().cells().forEachCandidate(centre, radius, visitor);
    }

    /** The value to give a reader, for the one that is stored. */
    protected Object shown(long id, ComponentType type, Object stored) {
        return type.value().lend(stored);
    }

    protected ComponentType typeOf(Class<?> type) {
        return state().components().of(type);
    }

    @Override
    public final long tick() {
        return roomState("tick").tick();
    }

    @Override
    public final long step() {
        return state().step();
    }

    @Override
    public final int speed() {
        return roomState("speed").speed();
    }

    @Override
    public Duration time() {
        return state().ticks().toDuration(tick());
    }

    @Override
    public final String map() {
        Object map = roomState("map").read(Entity.WORLD.id(), state().components().map);
        return map == null ? "" : (String) map;
    }

    @Override
    public boolean exists(Entity entity) {
        return state().exists(entity.id());
    }

    @Override
    public final boolean has(Entity entity, Class<?> type) {
        return stored(entity.id(), typeOf(type)) != null;
    }

    @Override
    public final <T> T get(Entity entity, Class<T> type) {
        return type.cast(require(entity, typeOf(type)));
    }

    @Override
    public final <T> Optional<T> find(Entity entity, Class<T> type) {
        return Optional.ofNullable(type.cast(lookUp(entity.id(), typeOf(type))));
    }

    @Override
    public final <T> T singleton(Class<T> type) {
        if (typeOf(type).role() != ComponentDeclaration.Role.SINGLETON) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " is not a singleton; read it with get(entity, ...)");
        }
        return get(Entity.WORLD, type);
    }

    @Override
    public final <T> void each(Class<T> type, BiConsumer<Entity, T> visitor) {
        ComponentType component = typeOf(type);
        forEachCandidate(component, id -> {
            Object value = lookUp(id, component);
            if (value != null) {
                visitor.accept(new Entity(id), type.cast(value));
            }
        });
    }

    @Override
    public final <A, B> void each(Class<A> first, Class<B> second, PairVisitor<A, B> visitor) {
        ComponentType a = typeOf(first);
        ComponentType b = typeOf(second);
        forEachCandidate(rarest(List.of(a, b)), id -> {
            Object one = lookUp(id, a);
            Object other = lookUp(id, b);
            if (one != null && other != null) {
                visitor.visit(new Entity(id), first.cast(one), second.cast(other));
            }
        });
    }

    @Override
    public final List<Entity> entities(Class<?>... types) {
        List<ComponentType> required = typesOf(types);
        List<Entity> found = new ArrayList<>();
        forEachCandidate(rarest(required), id -> {
            if (hasAll(id, required) && (id != Entity.WORLD.id() || types.length > 0)) {
                found.add(new Entity(id));
            }
        });
        return found;
    }

    @Override
    public final List<Entity> near(Place centre, double radius, Class<?>... types) {
        Location location = requireLocation();
        if (!(radius >= 0)) {
            throw new IllegalArgumentException("a radius is 0 or more, not " + radius);
        }
        List<ComponentType> required = typesOf(types);
        List<Entity> found = new ArrayList<>();
        forEachCandidate(centre, radius, id -> {
            Object at = hasAll(id, required) ? stored(id, location.component()) : null;
            if (at != null && location.place(state().zone(id), at).distanceTo(centre) <= radius) {
                found.add(new Entity(id));
            }
        });
        Collections.sort(found);
        return found;
    }

    @Override
    public final Place place(Entity entity) {
        Location location = requireLocation();
        return location.place(state().zone(entity.id()), require(entity, location.component()));
    }

    @Override
    public final Entity avatar(Player player) {
        return roomState("avatar").avatar(player);
    }

    @Override
    public final Player holder(Entity entity) {
        Object holder = roomState("holder").read(entity.id(), state().components().holder);
        return holder == null ? Player.NONE : (Player) holder;
    }

    @Override
    public final Owner owner(Entity entity) {
        return Ownership.of(stored(entity.id(), roomState("owner").components().owner))
                .owner();
    }

    @Override
    public final Player host() {
        return roomState("host").host();
    }

    /** Null if it is not loaded. */
    protected @Nullable Cells chunk(long id) {
        return (Cells) state().read(id, state().components().chunks);
    }

    protected final Cells requireChunk(GridShape shape, int x, int y, int z) {
        long id = shape.idAt(x, y, z);
        if (id == 0) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "the grid " + shape.name() + " does not reach " + x + ", " + y + ", " + z,
                    null);
        }
        Cells chunk = chunk(id);
        if (chunk == null) {
            throw new ChunkMissing(shape, x, y, z);
        }
        return chunk;
    }

    @Override
    public final int cell(String grid, int x, int y, int z) {
        GridShape shape = roomState("cell").components().grid(grid);
        return requireChunk(shape, x, y, z).at(shape.index(x, y, z));
    }

    @Override
    public final Optional<Chunk> chunkAt(String grid, int x, int y, int z) {
        long id = roomState("chunkAt").components().grid(grid).idAt(x, y, z);
        return Optional.ofNullable(id == 0 ? null : chunk(id));
    }

    @Override
    public final List<Chunk> chunks(String grid) {
        int number = roomState("chunks").components().grid(grid).number();
        List<Chunk> loaded = new ArrayList<>();
        state().column(state().components().chunks).forEach((id, chunk) -> {
            if (GridShape.numberOf(id) == number) {
                loaded.add((Chunk) chunk);
            }
        });
        return loaded;
    }

    @Override
    public final Optional<Duration> remaining(Entity entity, Class<?> timer) {
        Object due = roomState("remaining").read(entity.id(), typeOf(timer).due());
        if (due == null) {
            return Optional.empty();
        }
        Duration left = state().ticks().toDuration((Long) due).minus(time());
        return Optional.of(left.isNegative() ? Duration.ZERO : left);
    }

    @Override
    public World snapshot() {
        return of(roomState("snapshot").snapshot());
    }

    private @Nullable Object lookUp(long id, ComponentType type) {
        Object stored = stored(id, type);
        return stored == null ? null : shown(id, type, stored);
    }

    private Object require(Entity entity, ComponentType type) {
        Object value = lookUp(entity.id(), type);
        if (value == null) {
            throw new NoSuchElementException(
                    exists(entity)
                            ? entity + " has no " + type.name()
                            : entity + " does not exist, so it has no " + type.name());
        }
        return value;
    }

    protected Location requireLocation() {
        Location location = state().components().location();
        if (location == null) {
            throw new IllegalStateException("the game has no location; give one component c -> c.location()");
        }
        return location;
    }

    private List<ComponentType> typesOf(Class<?>... types) {
        List<ComponentType> components = new ArrayList<>();
        for (Class<?> type : types) {
            components.add(typeOf(type));
        }
        return components;
    }

    private ComponentType rarest(List<ComponentType> types) {
        return types.stream()
                .min(Comparator.comparingInt(type -> state().column(type).size()))
                .orElseGet(() -> roomState("entities with no types").components().alive);
    }

    private boolean hasAll(long id, List<ComponentType> types) {
        for (ComponentType type : types) {
            if (stored(id, type) == null) {
                return false;
            }
        }
        return true;
    }
}
