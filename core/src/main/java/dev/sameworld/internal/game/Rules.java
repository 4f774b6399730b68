package dev.sameworld.internal.game;

import dev.sameworld.Diff;
import dev.sameworld.Entity;
import dev.sameworld.GameBuilder;
import dev.sameworld.Player;
import dev.sameworld.Tx;
import dev.sameworld.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The game's own code that a room runs. */
public final class Rules {
    @FunctionalInterface
    public interface CommandRule {
        @Nullable
        Object run(Tx tx, Player player, Object command);
    }

    @FunctionalInterface
    public interface CreateHook {
        void run(Tx tx, @Nullable Object options);
    }

    @FunctionalInterface
    public interface JoinHook {
        void run(Tx tx, Player player, @Nullable Object options);
    }

    public record GameSystem(String label, int everyTicks, Consumer<Tx> rule) {}

    public record OwnerSystem(String label, int everyTicks, Class<?> component, BiConsumer<Tx, Entity> rule) {}

    public record RoomObject(Function<World, ?> create, BiConsumer<Object, Diff> onCommit) {}

    public final Map<Class<?>, CommandRule> commands = new HashMap<>();
    public final Map<Class<?>, GameBuilder.Handler<Object>> inputs = new HashMap<>();
    public final Map<Class<?>, GameBuilder.TimerHandler<Object>> timers = new HashMap<>();
    public final Map<TypeKey, Object> singletons = new LinkedHashMap<>();
    public final Map<Class<?>, RoomObject> roomObjects = new LinkedHashMap<>();
    public final Set<TypeKey> forSpectators = new HashSet<>();
    public final Set<Class<?>> predicted = new HashSet<>();
    public final Set<TypeKey> emittedByOwners = new HashSet<>();

    /** The commands that run at an owner. One with no target field runs on the host. */
    public final Map<TypeKey, Optional<String>> targetFields = new HashMap<>();

    public final List<OwnerSystem> ownerSystems = new ArrayList<>();
    public final List<GameBuilder.Handler<Diff>> onOwnerWrite = new ArrayList<>();
    public final List<GameBuilder.Handler<Diff>> onEdit = new ArrayList<>();
    public final List<GameBuilder.Handler<Entity>> onTake = new ArrayList<>();
    public final List<GameSystem> systems = new ArrayList<>();
    public final List<CreateHook> onCreate = new ArrayList<>();
    public final List<Consumer<Tx>> onOpen = new ArrayList<>();
    public final List<Consumer<Tx>> onClose = new ArrayList<>();
    public final List<JoinHook> onFirstJoin = new ArrayList<>();
    public final List<JoinHook> onReturn = new ArrayList<>();
    public final List<BiConsumer<Tx, Player>> onDrop = new ArrayList<>();
    public final List<BiConsumer<Tx, Player>> onLeave = new ArrayList<>();
    public final List<BiConsumer<Tx, Player>> onSpectate = new ArrayList<>();
    public final List<GameBuilder.Handler<List<Entity>>> onArrive = new ArrayList<>();
    public final List<GameBuilder.Handler<String>> onTravelRefused = new ArrayList<>();
    public final List<BiConsumer<Tx, Player>> onMapChange = new ArrayList<>();
    public final Map<String, Consumer<Tx>> maps = new LinkedHashMap<>();
    public final NavigableMap<Integer, Consumer<Map<String, Map<String, Object>>>> migrations = new TreeMap<>();

    public static <T> void putOnce(Map<Class<?>, T> handlers, Class<?> type, T handler) {
        if (handlers.putIfAbsent(type, handler) != null) {
            throw new IllegalArgumentException(type.getSimpleName() + " has a handler already, and can have only one");
        }
    }

    Rules copy() {
        Rules copy = new Rules();
        copy.commands.putAll(commands);
        copy.inputs.putAll(inputs);
        copy.timers.putAll(timers);
        copy.singletons.putAll(singletons);
        copy.roomObjects.putAll(roomObjects);
        copy.forSpectators.addAll(forSpectators);
        copy.predicted.addAll(predicted);
        copy.emittedByOwners.addAll(emittedByOwners);
        copy.targetFields.putAll(targetFields);
        copy.ownerSystems.addAll(ownerSystems);
        copy.onOwnerWrite.addAll(onOwnerWrite);
        copy.onEdit.addAll(onEdit);
        copy.onTake.addAll(onTake);
        copy.systems.addAll(systems);
        copy.onCreate.addAll(onCreate);
        copy.onOpen.addAll(onOpen);
        copy.onClose.addAll(onClose);
        copy.onFirstJoin.addAll(onFirstJoin);
        copy.onReturn.addAll(onReturn);
        copy.onDrop.addAll(onDrop);
        copy.onLeave.addAll(onLeave);
        copy.onSpectate.addAll(onSpectate);
        copy.onArrive.addAll(onArrive);
        copy.onTravelRefused.addAll(onTravelRefused);
        copy.onMapChange.addAll(onMapChange);
        copy.maps.putAll(maps);
        copy.migrations.putAll(migrations);
        return copy;
    }
}
