package dev.sameworld.internal.world;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Audience;
import dev.sameworld.Entity;
import dev.sameworld.Owner;
import dev.sameworld.Place;
import dev.sameworld.Player;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.GridShape;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks writes to entities and logs them, so that they can be rolled back. */
public abstract class WorldWriter extends WorldReader {
    private final WorldState state;
    private final ChangeLog log;
    private final Components components;
    private final Deque<Long> claimed = new ArrayDeque<>();

    /** The entities that this has spawned, each with how many came before it. */
    private final Map<Long, Integer> births = new HashMap<>();

    private boolean ended;

    protected WorldWriter(WorldState state) {
        this.state = state;
        this.log = new ChangeLog(state);
        this.components = state.components();
    }

    /** Every read and write comes through here. */
    @Override
    protected final WorldState state() {
        if (ended) {
            throw new IllegalStateException(
                    "this Tx ended with its rule; to come back later, use tx.async or tx.schedule");
        }
        return state;
    }

    public final void end() {
        ended = true;
    }

    public final ChangeLog log() {
        return log;
    }

    public static long nextId(WorldState world) {
        Object stored = world.read(Entity.WORLD.id(), world.components().nextId);
        return stored == null ? Entity.WORLD.id() + 1 : (Long) stored;
    }

    /** Anything else that needs a number that only rises takes it from here too. */
    public long takeId() {
        long id = nextId(state());
        log.write(Entity.WORLD.id(), components.nextId, id + 1);
        return id;
    }

    /** Has the first spawns take these ids. */
    public final void claim(List<Long> ids) {
        claimed.addAll(ids);
    }

    public final List<Long> unusedClaim() {
        return List.copyOf(claimed);
    }

    /** A granted id may be lower than those of older entities, so its place in the order does not tell that it is new. */
    @Override
    protected final void forEachCandidate(ComponentType type, LongConsumer visitor) {
        int earlier = births.size();
        super.forEachCandidate(type, id -> {
            if (births.size() == earlier || births.getOrDefault(id, -1) < earlier) {
                visitor.accept(id);
            }
        });
    }

    public final Entity spawn(Object... values) {
        // Checked first, so that a rule that catches the error is not left with half an entity.
        Map<ComponentType, Object> frozen = freezeAll(values);
        Entity entity = new Entity(claimed.isEmpty() ? takeId() : claimed.remove());
        births.put(entity.id(), births.size());
        log.write(entity.id(), components.alive, true);
        frozen.forEach((type, value) -> log.write(entity.id(), type, value));
        spawned(entity);
        return entity;
    }

    protected void spawned(Entity entity) {}

    protected static Entity placeOfEvent(Entity entity) {
        if (entity.equals(Entity.NONE)) {
            throw new IllegalArgumentException("nobody sees Entity.NONE; use emit to reach everyone");
        }
        return entity;
    }

    /** Throws if the player cannot be given entities. */
    protected abstract void requireHolder(Player player);

    public final Entity spawnAvatar(Player player, Object... values) {
        requireHolder(player);
        if (!avatar(player).equals(Entity.NONE)) {
            throw new IllegalStateException(player + " has an avatar already; despawn it first");
        }
        Entity avatar = spawn(values);
        write(avatar, components.avatar, player);
        write(avatar, components.holder, player);
        return avatar;
    }

    public final void setHolder(Entity entity, Player player) {
        Object avatarOf = state().read(entity.id(), components.avatar);
        if (entity.equals(Entity.WORLD)) {
            throw new IllegalArgumentException("the world entity cannot belong to a player");
        }
        if (!player.equals(Player.NONE)) {
            requireHolder(player);
        }
        write(entity, components.holder, player.equals(Player.NONE) ? null : player);
        if (!player.equals(avatarOf)) {
            write(entity, components.avatar, null);
        }
    }

    protected final void handOver(Entity entity, Owner owner, long epoch) {
        if (entity.equals(Entity.WORLD)) {
            throw new IllegalArgumentException("the world entity cannot be handed over");
        } else if (owner.equals(Owner.HOST) && !owner(Entity.WORLD).equals(Owner.HOST)) {
            throw new IllegalArgumentException("the game has no host; add .hosted()");
        } else if (!owner.player().equals(Player.NONE)) {
            requireHolder(owner.player());
        }
        if (!exists(entity) || !owner(entity).equals(owner)) {
            write(entity, components.owner, state().ownership(entity.id()).handedTo(owner, host(), epoch));
        }
    }

    public final void requireInReach(Entity actor, Entity target, double reach) {
        requireWithin(actor, state().place(target.id()), reach);
    }

    public final void requireInReach(Entity actor, Place target, double reach) {
        requireWithin(actor, requireNonNull(target, "target"), reach);
    }

    private void requireWithin(Entity actor, @Nullable Place target, double reach) {
        requireLocation();
        Place from = state().place(actor.id());
        if (from == null || target == null || !(from.distanceTo(target) <= reach)) {
            throw new Refusal("the target is out of reach");
        }
    }

    public void despawn(Entity entity) {
        if (entity.equals(Entity.WORLD)) {
            throw new IllegalArgumentException("the world entity cannot be despawned; use endRoom to end the room");
        }
        if (exists(entity)) {
            log.despawn(entity.id());
        }
    }

    public final void set(Entity entity, Object value) {
        ComponentType type = plainTypeOf(value);
        write(entity, type, freeze(entity, type, value));
    }

    public final <T> T update(Entity entity, Class<T> type, UnaryOperator<T> change) {
        T changed = change.apply(get(entity, type));
        ComponentType component = typeOf(type);
        Object frozen = freeze(entity, component, changed);
        // The change may itself have cancelled a timer, which must not come back without its due tick.
        if (stored(entity.id(), component) == null) {
            get(entity, type);
        }
        write(entity, component, frozen);
        return changed;
    }

    public final void remove(Entity entity, Class<?> type) {
        ComponentType component = typeOf(type);
        beforeWrite(component);
        switch (component.role()) {
            case SINGLETON ->
                throw new IllegalArgumentException(component.name() + " is a singleton, and cannot be removed");
            case TIMER -> cancel(entity, type);
            default -> log.write(entity.id(), component, null);
        }
    }

    public final void setSingleton(Object value) {
        ComponentType type = typeOfValue(value);
        if (type.role() != ComponentDeclaration.Role.SINGLETON) {
            throw new IllegalArgumentException(type.name() + " is not a singleton; write it with set(entity, ...)");
        }
        write(Entity.WORLD, type, freeze(Entity.WORLD, type, value));
    }

    public final void setSpeed(int stepsPerTick) {
        if (!components.speed.replicated()) {
            throw new IllegalStateException("the game has no simulation; declare a system with .simulated(...)");
        }
        write(Entity.WORLD, components.speed, components.speed.value().freeze(stepsPerTick));
    }

    public final void setCell(String grid, int x, int y, int z, int value) {
        GridShape shape = components.grid(grid);
        shape.checkValue(value);
        Cells chunk = requireChunk(shape, x, y, z);
        log.writeAgain(chunk.id, components.chunks, chunk.with(shape.index(x, y, z), value));
    }

    public final void teleport(Entity entity, Object... values) {
        freezeAll(values).forEach((type, value) -> write(entity, type, value));
        jump(entity);
    }

    public final void setZone(Entity entity, String zone) {
        if (entity.equals(Entity.WORLD)) {
            throw new IllegalArgumentException("the world entity is in every zone");
        }
        Object frozen = components.zone.value().freeze(zone);
        boolean moves = !state().zone(entity.id()).equals(zone);
        write(entity, components.zone, frozen);
        if (moves) {
            jump(entity);
        }
    }

    public final void setAudience(Entity entity, Class<?> type, Audience audience) {
        if (typeOf(type).simulated()) {
            throw new IllegalArgumentException(type.getSimpleName() + " is simulated, so its audience cannot change");
        }
        Map<Object, Object> overrides = new HashMap<>();
        if (state().read(entity.id(), components.audiences) instanceof Map<?, ?> earlier) {
            overrides.putAll(earlier);
        }
        overrides.put(typeOf(type).name(), requireNonNull(audience, "audience"));
        write(entity, components.audiences, overrides);
    }

    public final void schedule(Entity entity, Object timer, Duration delay) {
        ComponentType type = typeOfValue(timer);
        ComponentType due = type.due();
        if (delay.isNegative()) {
            throw new IllegalArgumentException("the delay of " + type.name() + " cannot be negative");
        }
        write(entity, type, type.value().freeze(timer));
        write(entity, due, tick() + Math.max(1, state().ticks().covering(delay)));
    }

    public final void cancel(Entity entity, Class<?> timer) {
        cancel(entity, typeOf(timer));
    }

    public final void cancel(Entity entity, ComponentType type) {
        log.write(entity.id(), type.due(), null);
        log.write(entity.id(), type, null);
    }

    protected final void write(Entity entity, ComponentType type, @Nullable Object frozen) {
        if (!exists(entity)) {
            throw new NoSuchElementException(entity + " does not exist, so it cannot be changed");
        }
        log.write(entity.id(), type, frozen);
    }

    /** Called when a rule asks to set or remove a plain component or a singleton. */
    protected void beforeWrite(ComponentType type) {}

    private Object freeze(Entity entity, ComponentType type, @Nullable Object value) {
        beforeWrite(type);
        return type.value().freeze(value, state().read(entity.id(), type));
    }

    private void jump(Entity entity) {
        Object jumps = state().read(entity.id(), components.jumps);
        write(entity, components.jumps, jumps == null ? 1 : (Integer) jumps + 1);
    }

    private Map<ComponentType, Object> freezeAll(Object... values) {
        Map<ComponentType, Object> frozen = new LinkedHashMap<>();
        for (Object value : values) {
            ComponentType type = plainTypeOf(value);
            if (frozen.put(type, freeze(Entity.NONE, type, value)) != null) {
                throw new IllegalArgumentException("an entity has one " + type.name() + ", but two were given");
            }
        }
        return frozen;
    }

    private ComponentType plainTypeOf(Object value) {
        ComponentType type = typeOfValue(value);
        return switch (type.role()) {
            case SINGLETON ->
                throw new IllegalArgumentException(type.name() + " is a singleton; write it with setSingleton");
            case TIMER -> throw new IllegalArgumentException(type.name() + " is a timer; start it with schedule");
            default -> type;
        };
    }

    private ComponentType typeOfValue(Object value) {
        return typeOf(requireNonNull(value, "a component cannot be null").getClass());
    }
}
