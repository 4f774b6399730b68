package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;

/** Wire values are Booleans. */
public record BoolType() implements Type {
    @Override
    public Object defaultValue() {
        return false;
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.flag((Boolean) value);
    }

    @Override
    public Object read(BitReader in) {
        return in.flag();
    }

    @Override
    public void writeDelta(BitWriter out, Object before, Object after) {
        out.bit(!before.equals(after));
    }

    @Override
    public Object readDelta(BitReader in, Object before) {
        return (Boolean) before ^ in.bit();
    }

    @Override
    public Counting counting() {
        return Counting.PLAIN;
    }

    @Override
    public long toCount(Object value) {
        return (Boolean) value ? 1 : 0;
    }

    @Override
    public Object fromCount(long count) {
        if (count != 0 && count != 1) {
            throw BitReader.malformed("a boolean is " + count);
        }
        return count == 1;
    }

    @Override
    public String describe() {
        return "a boolean";
    }
}
