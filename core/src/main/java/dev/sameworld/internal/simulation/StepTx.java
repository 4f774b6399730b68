package dev.sameworld.internal.simulation;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.Simulation;
import dev.sameworld.internal.form.Hashes;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.StepState;
import dev.sameworld.internal.world.WorldState;
import dev.sameworld.internal.world.WorldWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One run of one deterministic system. It lets through only what every simulating client has too. */
final class StepTx extends WorldWriter implements Simulation {
    private final Plan plan;
    private final Plan.SimulatedSystem system;
    private final boolean inTheRoom;
    private final @Nullable Sites sites;
    private @Nullable Random random;
    private @Nullable ComponentType lastWritten;

    StepTx(WorldState world, Plan plan, Plan.SimulatedSystem system, boolean inTheRoom, @Nullable Sites sites) {
        super(world);
        this.plan = plan;
        this.system = system;
        this.inTheRoom = inTheRoom;
        this.sites = sites;
    }

    static StepState stateOf(WorldState world) {
        return (StepState) requireNonNull(world.read(Entity.WORLD.id(), world.components().steps));
    }

    @Override
    protected WorldState roomState(String query) {
        throw new IllegalStateException(
                system.label() + " cannot use " + query + ", which is not the same on every client");
    }

    @Override
    protected ComponentType typeOf(Class<?> type) {
        return requireDeclared(super.typeOf(type), system.reads(), "reads");
    }

    @Override
    protected Location requireLocation() {
        Location location = super.requireLocation();
        requireDeclared(location.component(), system.reads(), "reads");
        return location;
    }

    @Override
    protected void beforeWrite(ComponentType type) {
        lastWritten = requireDeclared(type, system.writes(), "writes");
        if (sites != null) {
            sites.mark(log().changes().size());
        }
    }

    private ComponentType requireDeclared(ComponentType type, BitSet declared, String option) {
        if (!declared.get(type.index())) {
            throw new IllegalStateException(system.label() + " touches " + type.name() + " without declaring it; add ."
                    + option + "(" + type.name() + ".class)");
        }
        return type;
    }

    @Override
    public boolean exists(Entity entity) {
        // Most calls come from a write that replaces a value.
        return (lastWritten != null && state().read(entity.id(), lastWritten) != null)
                || plan.holds(state(), entity.id());
    }

    @Override
    public long takeId() {
        StepState before = stateOf(state());
        log().write(Entity.WORLD.id(), state().components().steps, before.plus(0, 1));
        return before.nextId();
    }

    @Override
    protected void spawned(Entity entity) {
        if (!exists(entity)) {
            log().despawn(entity.id());
            throw new IllegalArgumentException("a simulated system spawns an entity with at least one component");
        }
    }

    @Override
    public void despawn(Entity entity) {
        if (entity.equals(Entity.WORLD)) {
            super.despawn(entity);
        } else if (exists(entity)) {
            List<ComponentType> held = new ArrayList<>();
            for (Tracked column : plan.columns) {
                if (state().read(entity.id(), column.type) != null) {
                    held.add(column.type);
                    if (column.type.role() != ComponentDeclaration.Role.ENGINE) {
                        beforeWrite(column.type);
                    }
                }
            }
            held.forEach(type -> log().write(entity.id(), type, null));
            // A client hears of the rest through its view.
            if (inTheRoom) {
                log().despawn(entity.id());
            }
        }
    }

    @Override
    public double seconds() {
        return (double) system.everySteps() / state().ticks().perSecond();
    }

    @Override
    public Duration time() {
        return state().ticks().toDuration(step());
    }

    /** No state passes from one run to the next, so a system that draws too often puts no other out of step. */
    @Override
    public Random random() {
        StepState now = stateOf(state());
        if (random == null) {
            random = new StepRandom(Hashes.mix(Hashes.combine(
                    Hashes.combine(now.seed(), now.step()), system.name().hashCode())));
        }
        return random;
    }

    @Override
    protected void requireHolder(Player player) {
        roomState("players");
    }
}
