package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;

/** An int, or a long if wide. Wire values are Longs. */
public record IntegerType(boolean wide, long min, long max) implements Type {
    public IntegerType {
        if (min > max || (!wide && (min < Integer.MIN_VALUE || max > Integer.MAX_VALUE))) {
            throw new FieldError("has an impossible range, " + min + " to " + max);
        }
    }

    @Override
    public Object defaultValue() {
        return Math.max(min, Math.min(max, 0));
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.sint((Long) value);
    }

    @Override
    public Object read(BitReader in) {
        return fromCount(in.sint());
    }

    @Override
    public void writeDelta(BitWriter out, Object before, Object after) {
        if (wide) {
            Type.super.writeDelta(out, before, after);
        } else {
            out.sgamma((Long) after - (Long) before);
        }
    }

    @Override
    public Object readDelta(BitReader in, Object before) {
        return wide ? Type.super.readDelta(in, before) : fromCount((Long) before + in.sgamma());
    }

    @Override
    public Counting counting() {
        return wide ? Counting.NONE : Counting.PLAIN;
    }

    @Override
    public Long fromCount(long value) {
        if (value < min || value > max) {
            throw BitReader.malformed(value + " is not " + describe());
        }
        return value;
    }

    @Override
    public String describe() {
        boolean unbounded = wide
                ? min == Long.MIN_VALUE && max == Long.MAX_VALUE
                : min == Integer.MIN_VALUE && max == Integer.MAX_VALUE;
        return (wide ? "a long" : "an int") + (unbounded ? "" : " from " + min + " to " + max);
    }
}
