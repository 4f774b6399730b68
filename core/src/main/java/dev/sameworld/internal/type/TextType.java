package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;

/** Wire values are Strings. */
public record TextType(int maxCodePoints) implements Type {
    @Override
    public Object defaultValue() {
        return "";
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.text((String) value);
    }

    @Override
    public Object read(BitReader in) {
        return in.text(maxCodePoints);
    }

    @Override
    public String describe() {
        return "a string of at most " + maxCodePoints + " characters";
    }
}
