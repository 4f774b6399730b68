package dev.sameworld.internal.game;

import dev.sameworld.internal.form.Mapper;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/** A game's type together with the wire type that carries it. */
public record Binding(ValueType local, Type wire, Mapper mapper) {
    /** Checks a value that game code gave, and returns its wire value. */
    public Object encode(@Nullable Object value) {
        Object frozen = local.freeze(value);
        try {
            return mapper.toWire(frozen);
        } catch (FieldError e) {
            throw e.in(local.name());
        }
    }

    /** Runs the game's constructors, which may throw. */
    public Object decode(Object wireValue) {
        return mapper.fromWire(wireValue);
    }
}
