package dev.sameworld.internal.game;

import dev.sameworld.Entity;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.type.RecordType;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** For each command that runs at an owner, how to find the entity whose owner that is. */
public final class Targets {
    private final Map<String, Function<Object, Entity>> byName = new HashMap<>();

    Targets(Declarations declared, GameTypes types) {
        declared.rules.targetFields.forEach((type, field) -> {
            ValueType command = types.commands().of(type).value();
            if (declared.rules.predicted.contains(type.javaClass())) {
                throw new IllegalArgumentException(command.name() + " runs at an owner, so it cannot be predicted");
            } else if (field.isEmpty() && !declared.settings.hosted) {
                throw new IllegalArgumentException(
                        command.name() + " runs on the host, but the game has none; add .hosted()");
            }
            byName.put(command.name(), field.map(name -> reader(command, name)).orElse(wire -> Entity.WORLD));
        });
    }

    private static Function<Object, Entity> reader(ValueType command, String name) {
        RecordType record = (RecordType) command.type();
        int field = record.indexOf(name);
        if (field < 0 || !record.typeAt(field).equals(Forms.ENTITY.type())) {
            throw new IllegalArgumentException(command.name() + " has no Entity named " + name + " to be its target");
        }
        return wire -> (Entity) RecordType.at(wire, field);
    }

    /** Null if the command runs on the server whatever it names. */
    public @Nullable Entity of(String command, Object wire) {
        Function<Object, Entity> reader = byName.get(command);
        return reader == null ? null : reader.apply(wire);
    }
}
