package dev.sameworld.internal.game;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Audience;
import dev.sameworld.Owner;
import dev.sameworld.internal.type.Schema;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column of a world. Those that are sent have a value type, and the same index as in the game's schema. */
public final class ComponentType {
    private final int index;
    private final @Nullable ValueType value;
    private final ComponentDeclaration options;

    /** Links a timer and the column of its due ticks, both ways. */
    @Nullable
    ComponentType twin;

    /** Link a component that is rounded on the wire and the one that carries it exactly. */
    @Nullable
    ComponentType exact;

    @Nullable
    ComponentType rounded;

    ComponentType(int index, @Nullable ValueType value, ComponentDeclaration options) {
        this.index = index;
        this.value = value;
        this.options = options;
    }

    public int index() {
        return index;
    }

    public boolean replicated() {
        return value != null;
    }

    public ValueType value() {
        return requireNonNull(value);
    }

    public String name() {
        return value().name();
    }

    /** Compares two stored values, either of which may be absent. */
    public boolean same(@Nullable Object left, @Nullable Object right) {
        return (left != null && right != null && value != null)
                ? value.form().same(left, right)
                : Objects.equals(left, right);
    }

    public ComponentDeclaration.Role role() {
        return options.role;
    }

    public Audience audience() {
        return options.forSimulatorsOnly ? Audience.NOBODY : options.audience;
    }

    /** Whether simulating clients get it from the simulation's stream, and not in their views. */
    public boolean simulated() {
        return source().options.simulated;
    }

    public @Nullable Duration checkedEvery() {
        return options.checkedEvery;
    }

    /** NaN if the type sets no distance, and infinite if it is seen everywhere. */
    public double sight() {
        return options.sight;
    }

    public boolean smoothed() {
        return options.smoothed;
    }

    public boolean rewindable() {
        return options.rewindable;
    }

    /** What carries this one's unrounded values to an entity's holder, if anything does. */
    public @Nullable ComponentType exact() {
        return exact;
    }

    /** The column whose values this one sends: its own, unless it is the exact form of another. */
    public ComponentType source() {
        return rounded == null ? this : rounded;
    }

    public boolean editable() {
        return options.editable;
    }

    public boolean writtenByOwner() {
        return options.writtenByOwner;
    }

    /** 0 if it does not let them spawn. */
    public int spawnLimit(boolean forHost) {
        return forHost ? options.perRoom : options.perPlayer;
    }

    public boolean givable() {
        return options.givable;
    }

    public boolean takeable() {
        return options.takeable;
    }

    public Owner.@Nullable WhenGone whenOwnerLeaves() {
        return options.whenGone;
    }

    /** Its flags in the schema. */
    int flags() {
        return (source().smoothed() ? Schema.Component.SMOOTHED : 0)
                | (options.rewindable ? Schema.Component.REWINDABLE : 0)
                | (options.writtenByOwner ? Schema.Component.WRITTEN : 0)
                | (options.perPlayer > 0 ? Schema.Component.SPAWNED : 0)
                | (options.perRoom > 0 ? Schema.Component.SPAWNED_BY_HOST : 0)
                | (options.editable ? Schema.Component.EDITABLE : 0)
                | (options.givable ? Schema.Component.GIVEN : 0)
                | (options.marksAKind() ? Schema.Component.KIND : 0);
    }

    /** A timer's due ticks are saved if the timer is. */
    public boolean saved() {
        ComponentType timer = timer();
        return !(timer == null ? options : timer.options).temporary;
    }

    public boolean runsWhileClosed() {
        return options.runsWhileClosed;
    }

    public double sendRate() {
        return options.sendRate;
    }

    /** The column of this timer's due ticks. */
    public ComponentType due() {
        if (twin == null || role() != ComponentDeclaration.Role.TIMER) {
            throw new IllegalArgumentException(
                    name() + " is not a timer; declare it with .timer(" + name() + ".class, ...)");
        }
        return twin;
    }

    /** The timer whose due ticks this holds, if it holds any. */
    public @Nullable ComponentType timer() {
        return role() == ComponentDeclaration.Role.ENGINE ? twin : null;
    }
}
