package dev.sameworld.internal.form;

import dev.sameworld.Bytes;
import dev.sameworld.internal.type.BytesType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.TextType;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/** Booleans, strings, bytes and references, which are their own wire values. */
record PlainForm(Type type, Class<?> javaClass, boolean button) implements Form {
    @Override
    public Object freeze(@Nullable Object value) {
        Object checked = Form.expect(javaClass, value);
        if (type instanceof TextType text) {
            checkLength(codePoints((String) checked), text.maxCodePoints(), "characters");
        } else if (type instanceof BytesType bytes) {
            checkLength(((Bytes) checked).length(), bytes.maxBytes(), "bytes");
        }
        return checked;
    }

    @Override
    public Mapper mapper(Type wire) {
        if (!type.equals(wire)) {
            throw mismatch(wire);
        }
        return Mapper.of(value -> value, value -> value);
    }

    static void checkLength(int length, int limit, String unit) {
        if (length > limit) {
            throw new FieldError("has " + length + " " + unit + ", over its limit of " + limit);
        }
    }

    private static int codePoints(String text) {
        int count = 0;
        for (int at = 0; at < text.length(); count++) {
            int codePoint = text.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new FieldError("holds half of a surrogate pair, which UTF-8 cannot carry");
            }
            at += Character.charCount(codePoint);
        }
        return count;
    }
}
