package dev.sameworld.internal.simulation;

import dev.sameworld.Entity;
import dev.sameworld.Simulation;
import dev.sameworld.internal.form.Hashes;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.SimulationDeclaration;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.type.TypeCodec;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.WorldState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A game's simulation, checked: its systems, and the columns that they touch. */
public final class Plan {
    private static final Duration FAST = Duration.ofSeconds(2);
    private static final Duration SLOW = Duration.ofSeconds(10);

    /** The sets are of components' indexes. */
    public record SimulatedSystem(
            int number, String name, int everySteps, Consumer<Simulation> rule, BitSet reads, BitSet writes) {
        public String label() {
            return "system " + name;
        }
    }

    public final SimulationDeclaration options;
    public final int longestPeriodTicks;
    final List<SimulatedSystem> systems = new ArrayList<>();
    final List<Tracked> columns = new ArrayList<>();

    private final @Nullable Tracked[] byIndex;
    private final List<ComponentType> ofTheGame = new ArrayList<>();
    private final long fingerprint;

    public Plan(SimulationDeclaration declared, Components components, Ticks ticks) {
        this.options = declared;
        this.byIndex = new Tracked[components.all().size()];
        BitSet written = new BitSet();
        for (SimulationDeclaration.SystemDeclaration system : declared.systems) {
            BitSet writes = indexes(components, system.writes);
            systems.add(new SimulatedSystem(
                    systems.size(),
                    system.name,
                    system.everySteps,
                    system.rule,
                    indexes(components, system.reads),
                    writes));
            written.or(writes);
        }
        track(components.steps, true, ticks);
        components.simulated().stream()
                .sorted(Comparator.comparing(ComponentType::name))
                .forEach(type -> track(type, written.get(type.index()), ticks));
        this.longestPeriodTicks =
                columns.stream().mapToInt(column -> column.periodTicks).max().orElseThrow();
        this.fingerprint = summarise(ticks);
    }

    private static BitSet indexes(Components components, Set<Class<?>> types) {
        BitSet indexes = new BitSet();
        types.forEach(type -> indexes.set(components.of(type).index()));
        return indexes;
    }

    private void track(ComponentType type, boolean written, Ticks ticks) {
        Duration chosen = type.checkedEvery();
        Tracked column = new Tracked(
                columns.size(), type, written, (int) ticks.covering(chosen != null ? chosen : written ? FAST : SLOW));
        columns.add(column);
        byIndex[type.index()] = column;
        if (type.role() != ComponentDeclaration.Role.ENGINE) {
            ofTheGame.add(type);
        }
    }

    private long summarise(Ticks ticks) {
        BitWriter out = new BitWriter().uint(ticks.perSecond());
        columns.forEach(column -> TypeCodec.write(out.text(column.name).uint(column.periodTicks), column.wire));
        for (SimulatedSystem system : systems) {
            out.text(system.name()).uint(system.everySteps());
            columns.forEach(column -> out.bit(system.reads().get(column.type.index()))
                    .bit(system.writes().get(column.type.index())));
        }
        long hash = 0;
        for (byte each : out.toBytes()) {
            hash = Hashes.combine(hash, each);
        }
        return Hashes.mix(hash) >>> 12 | 1;
    }

    /** Equal for games that declare the same simulation. It cannot see into the systems' code. Never 0. */
    public long fingerprint() {
        return fingerprint;
    }

    /** A client's game may lack the server's systems, and still read the speed. */
    public boolean hasSystems() {
        return !systems.isEmpty();
    }

    /** Whether the entity exists, as far as systems can tell. */
    public boolean holds(WorldState world, long id) {
        for (ComponentType type : ofTheGame) {
            if (world.read(id, type) != null) {
                return true;
            }
        }
        return id == Entity.WORLD.id();
    }

    @Nullable
    Tracked find(ComponentType type) {
        return byIndex[type.index()];
    }

    Tracked read(BitReader in) {
        return columns.get(in.index(columns.size(), "a simulated component's number"));
    }
}
