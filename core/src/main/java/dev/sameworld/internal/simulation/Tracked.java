package dev.sameworld.internal.simulation;

import dev.sameworld.Disconnected;
import dev.sameworld.Drift;
import dev.sameworld.Entity;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.Hashes;
import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.StepState;
import dev.sameworld.internal.type.Difference;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.world.Column;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One simulated column: how its values are hashed and sent, exactly. */
final class Tracked {
    /** Its place in the plan, which is the same on both sides whatever else either declares. */
    final int number;

    final String name;
    final ComponentType type;
    final boolean written;
    final int periodTicks;
    final Type wire;
    final Column.Hasher<Object> hasher = this::hash;

    private final Form form;
    private final Mapper mapper;

    Tracked(int number, ComponentType type, boolean written, int periodTicks) {
        this.number = number;
        this.name = type.replicated() ? type.name() : "$steps";
        this.type = type;
        this.written = written;
        this.periodTicks = periodTicks;
        this.form = type.replicated() ? type.value().form() : StepState.FORM;
        Form exact = ExactForms.saved(form);
        this.wire = exact.type();
        this.mapper = exact.mapper(wire);
    }

    int hash(long id, @Nullable Object value) {
        return (int) Hashes.mix(Hashes.combine(Hashes.combine(number, id), value == null ? 0 : Hashes.of(form, value)));
    }

    Object toWire(Object value) {
        return mapper.toWire(value);
    }

    Object fromWire(Object sent) {
        try {
            return mapper.fromWire(sent);
        } catch (RuntimeException e) {
            throw new Disconnected(
                    Disconnected.Reason.INCOMPATIBLE,
                    name + " cannot be made from the server's value: " + e.getMessage());
        }
    }

    Drift drift(long step, long id, @Nullable Object onClient, @Nullable Object onServer, Optional<Drift.Cause> cause) {
        Difference first = Difference.of(
                wire, onClient == null ? null : toWire(onClient), onServer == null ? null : toWire(onServer));
        return new Drift(step, new Entity(id), name, first.path(), first.left(), first.right(), cause);
    }
}
