package dev.sameworld.internal.game;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.GameBuilder;
import dev.sameworld.Tx;
import dev.sameworld.internal.grid.GridDeclaration;
import dev.sameworld.internal.grid.Neighbourhood;
import dev.sameworld.internal.simulation.Plan;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A game that has been checked. */
public final class GameDefinition implements Game {
    private final Declarations declared;
    private final Function<Declarations, GameBuilder> reopen;
    private final GameTypes types;
    private final Schema schema;
    private final List<Neighbourhood> neighbourhoods;
    private final Targets targets;
    private final @Nullable Plan simulation;

    public GameDefinition(Declarations declared, Function<Declarations, GameBuilder> reopen) {
        this.declared = declared;
        this.reopen = reopen;
        this.types = GameTypes.of(declared);
        this.schema = describe();
        requireReadable(schema);
        this.neighbourhoods = declared.grids.values().stream()
                .map(GridDeclaration::neighbourhood)
                .collect(Collectors.toList());
        declared.rules.singletons.forEach(
                (type, initial) -> types.components().of(type).value().freeze(initial));
        if (declared.settings.firstMap != null) {
            mapBuilder(declared.settings.firstMap);
        }
        declared.settings.content.defaults().keySet().stream()
                .filter(map -> !map.isEmpty())
                .forEach(this::mapBuilder);
        declared.rules.forSpectators.forEach(this::requireCommandOrInput);
        declared.rules.predicted.forEach(type -> requireCommandOrInput(TypeKey.of(type)));
        declared.rules.ownerSystems.forEach(system -> types.components().of(system.component()));
        this.targets = new Targets(declared, types);
        this.simulation = declared.simulation == null
                ? null
                : new Plan(declared.simulation, types.components(), new Ticks(schema.tickRate()));
    }

    /** Reading it as a client would holds it to every bound of the protocol. */
    private static void requireReadable(Schema schema) {
        BitWriter out = new BitWriter();
        schema.write(out);
        try {
            Schema.read(new BitReader(out.toBytes()));
        } catch (Disconnected e) {
            throw new IllegalArgumentException("no client could read this game; declare less: " + e.getMessage(), e);
        }
    }

    private void requireCommandOrInput(TypeKey type) {
        if (!declared.inputs.contains(type)) {
            types.commands().of(type);
        }
    }

    public static GameDefinition of(Game game) {
        if (game instanceof GameDefinition definition) {
            return definition;
        }
        throw new IllegalArgumentException("a game must come from Game.named(...).build()");
    }

    private Schema describe() {
        int tickRate = declared.settings.tickRate;
        int sendEvery = declared.settings.sendEvery();
        List<Schema.Component> components = new ArrayList<>();
        for (ComponentType type : types.components().replicated()) {
            long sends = Math.max(1, Math.round(tickRate / type.sendRate() / sendEvery));
            int period = sendEvery * (int) Math.min(sends, Integer.MAX_VALUE / sendEvery);
            components.add(new Schema.Component(
                    type.name(), type.flags(), period, type.value().type()));
        }
        ToIntFunction<TypeKey> predicted =
                type -> declared.rules.predicted.contains(type.javaClass()) ? Schema.Message.PREDICTED : 0;
        Location location = types.components().location();
        ValueType options = types.options();
        ValueType joinOptions = types.joinOptions();
        return new Schema(
                declared.name,
                tickRate,
                sendEvery,
                components,
                location == null ? List.of() : location.schema(),
                types.commands().schema(predicted),
                types.inputs().schema(predicted),
                types.events()
                        .schema(type -> declared.rules.emittedByOwners.contains(type) ? Schema.Message.FROM_OWNERS : 0),
                types.refusals().schema(type -> 0),
                options == null ? null : options.type(),
                joinOptions == null ? null : joinOptions.type(),
                declared.grids.values().stream().map(GridDeclaration::shape).collect(Collectors.toList()));
    }

    @Override
    public String name() {
        return declared.name;
    }

    @Override
    public GameBuilder toBuilder() {
        return reopen.apply(declared.copy());
    }

    /** This game with more declarations, which unlike a builder's may be of types that have no class. */
    public Game with(Consumer<Declarations> more) {
        Declarations extended = declared.copy();
        more.accept(extended);
        return reopen.apply(extended).build();
    }

    public boolean savesAny() {
        return declared.settings.savedRooms != null;
    }

    public boolean saves(String room) {
        Predicate<String> saved = declared.settings.savedRooms;
        return saved != null && saved.test(room);
    }

    /** Throws if the game does not have this map. */
    public Consumer<Tx> mapBuilder(String name) {
        Consumer<Tx> builder = declared.rules.maps.get(name);
        if (builder == null) {
            throw new IllegalArgumentException(
                    name() + " has no map named " + name + ", only " + declared.rules.maps.keySet());
        }
        return builder;
    }

    /** Null if the game has no maps. */
    public @Nullable String firstMap() {
        String chosen = declared.settings.firstMap;
        return chosen != null
                ? chosen
                : declared.rules.maps.keySet().stream().findFirst().orElse(null);
    }

    /** Null if the game has none. */
    public @Nullable Plan simulation() {
        return simulation;
    }

    public Targets targets() {
        return targets;
    }

    /** Whether a client with this game could be the host. */
    public boolean hasOwnersRules() {
        Rules rules = declared.rules;
        boolean runsInputs = declared.settings.reservedHost != null && !rules.inputs.isEmpty();
        return rules.targetFields.keySet().stream().allMatch(command -> rules.commands.containsKey(command.javaClass()))
                && (runsInputs || !rules.targetFields.isEmpty() || !rules.ownerSystems.isEmpty());
    }

    /** For each grid. */
    public List<Neighbourhood> neighbourhoods() {
        return neighbourhoods;
    }

    public GameTypes types() {
        return types;
    }

    public Schema schema() {
        return schema;
    }

    public Rules rules() {
        return declared.rules;
    }

    public Settings settings() {
        return declared.settings;
    }
}
