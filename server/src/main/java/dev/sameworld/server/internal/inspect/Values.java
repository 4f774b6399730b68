package dev.sameworld.server.internal.inspect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.internal.form.ExactForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.server.internal.json.ValueJson;

/** A game's values as JSON, unrounded, as the room holds them. */
public final class Values {
    private Values() {}

    public static JsonNode write(ValueType type, Object frozen) {
        Form exact = ExactForms.saved(type.form());
        return ValueJson.write(exact.type(), exact.mapper(exact.type()).toWire(frozen));
    }

    /** A field that is left out has its default. Throws an {@link IllegalArgumentException} that names what is wrong. */
    public static Object read(ValueType type, JsonNode json) {
        Form exact = ExactForms.saved(type.form());
        try {
            return exact.mapper(exact.type()).fromWire(ValueJson.readWithDefaults(exact.type(), json));
        } catch (FieldError e) {
            throw e.in(type.name());
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(type.name() + " is not valid: " + e.getMessage(), e);
        }
    }
}
