package dev.sameworld.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.sameworld.EditTx;
import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.World;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.prediction.ClientTx;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The transaction in which a client's rule makes an edit. */
public final class Drafting extends ClientTx implements EditTx {
    private static final BitSet NO_FIELDS = new BitSet();

    private final WorldState world;
    private final EditCodec codec;
    private final Allowance allowance;
    private final Player player;
    private final Random random;
    private final Map<Long, Map<ComponentType, BitSet>> read = new HashMap<>();
    private int spawnCount;
    private long lastTaken;

    public Drafting(WorldState world, EditCodec codec, Allowance allowance, Player player, Random random) {
        super(world);
        this.world = world;
        this.codec = codec;
        this.allowance = allowance;
        this.player = player;
        this.random = random;
    }

    @Override
    public void dependOn(Entity entity) {
        require(exists(entity), entity + " does not exist");
        read.computeIfAbsent(entity.id(), id -> new LinkedHashMap<>());
    }

    @Override
    public void dependOn(Entity entity, Class<?> type, String... fields) {
        dependOn(entity);
        FieldTable table = codec.tableOf(typeOf(type));
        if (table != null) {
            requireNonNull(read.get(entity.id()))
                    .computeIfAbsent(table.type, any -> new BitSet())
                    .or(table.select(fields));
        }
    }

    /** What the rule did. Throws, naming the cause, if that is not for an edit to do. */
    public Edit toEdit() {
        Map<Long, Map<ComponentType, Optional<Object>>> originals = new TreeMap<>();
        for (ChangeLog.Change change : log().changes()) {
            originals
                    .computeIfAbsent(change.id(), id -> new LinkedHashMap<>(4))
                    .putIfAbsent(change.type(), Optional.ofNullable(change.before()));
        }
        read.forEach((id, types) -> {
            Map<ComponentType, Optional<Object>> ofEntity =
                    originals.computeIfAbsent(id, any -> new LinkedHashMap<>(4));
            types.keySet().forEach(type -> ofEntity.putIfAbsent(type, Optional.ofNullable(world.read(id, type))));
        });
        List<Edit.Entry> entries = new ArrayList<>();
        try {
            originals.forEach((id, values) -> addEntry(id, values, entries));
        } catch (FieldError unknownToTheServer) {
            throw EditCodec.invalid(unknownToTheServer.getMessage());
        }
        return new Edit(entries);
    }

    private void addEntry(long id, Map<ComponentType, Optional<Object>> originals, List<Edit.Entry> entries) {
        if (GridShape.isChunk(id)) {
            throw new Misuse("an edit cannot change a grid; change cells in a command, which can be predicted");
        }
        Optional<Object> life = originals.remove(world.components().alive);
        boolean spawns = life != null && life.isEmpty();
        boolean despawned = !world.exists(id);
        List<Change> changes = new ArrayList<>();
        originals.forEach((type, original) -> {
            Change change = changeOf(id, type, original.orElse(null), despawned);
            if (change != null && (!spawns || change.writes())) {
                changes.add(change);
            }
        });
        if (!despawned && (spawns || changes.stream().anyMatch(change -> change.after == null)) && isBare(id)) {
            log().despawn(id);
        }
        if (world.exists(id)) {
            if (spawns || !changes.isEmpty() || read.containsKey(id)) {
                entries.add(new Edit.Entry(id, spawns ? Edit.Action.SPAWN : Edit.Action.CHANGE, changes));
            }
        } else if (!spawns) {
            if (changes.stream().noneMatch(Change::writes)) {
                throw new Misuse(new Entity(id) + " has no editable component, so an edit cannot despawn it");
            }
            entries.add(new Edit.Entry(id, Edit.Action.DESPAWN, changes));
        }
    }

    /** Null if the room need not hear of it. */
    private @Nullable Change changeOf(long id, ComponentType type, @Nullable Object before, boolean despawned) {
        FieldTable table = codec.tableOf(type);
        BitSet fields = read.getOrDefault(id, Map.of()).get(type);
        Object after = world.read(id, type);
        if (table == null || !table.editable) {
            if (!despawned && !type.same(before, after)) {
                throw new Misuse(
                        type.role() == ComponentDeclaration.Role.ENGINE
                                ? "an edit can only spawn, despawn and write components; do the rest in onEdit"
                                : type.name()
                                        + " is not editable; declare it with c -> c.editable(), or write it in onEdit");
            }
            return table == null || fields == null ? null : Change.between(table, before, before, fields);
        }
        if (id == Entity.WORLD.id() && (before == null) != (after == null)) {
            throw new Misuse(EditCodec.NOT_ON_THE_WORLD);
        }
        Change change = Change.between(table, before, after, fields == null ? NO_FIELDS : fields);
        return change.writes() || fields != null ? change : null;
    }

    private boolean isBare(long id) {
        return id != Entity.WORLD.id()
                && world.components().replicated().stream()
                        .noneMatch(type ->
                                type.role() != ComponentDeclaration.Role.ENGINE && world.read(id, type) != null);
    }

    public void close() {
        end();
    }

    @Override
    public long takeId() {
        allowance.require(++spawnCount);
        lastTaken = allowance.after(lastTaken);
        return lastTaken;
    }

    @Override
    public double seconds() {
        return 1.0 / state().ticks().perSecond();
    }

    @Override
    public boolean predicting() {
        return false;
    }

    @Override
    public Random random() {
        return random;
    }

    @Override
    public World seenBy(Player viewer) {
        throw unavailable("seenBy");
    }

    @Override
    public boolean sees(Player viewer, Entity entity, Class<?> type) {
        if (!viewer.equals(player)) {
            throw unavailable("sees for another player");
        }
        return has(entity, type);
    }

    @Override
    protected Misuse unavailable(String method) {
        return new Misuse("an edit cannot use tx." + method + "; do that in onEdit");
    }

    @Override
    protected void effect(String method) {
        throw unavailable(method);
    }
}
