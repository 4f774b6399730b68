package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.HashSet;
import java.util.List;

/** Wire values are Longs that index the constants. */
public record EnumType(List<String> constants) implements Type {
    public EnumType {
        constants = List.copyOf(constants);
        if (constants.isEmpty() || new HashSet<>(constants).size() < constants.size()) {
            throw new FieldError("is an enum with no constants, or with one twice");
        }
    }

    @Override
    public Object defaultValue() {
        return 0L;
    }

    @Override
    public void write(BitWriter out, Object value) {
        out.uint((Long) value);
    }

    @Override
    public Object read(BitReader in) {
        return fromCount(in.uint());
    }

    @Override
    public void writeDelta(BitWriter out, Object before, Object after) {
        out.sgamma((Long) after - (Long) before);
    }

    @Override
    public Object readDelta(BitReader in, Object before) {
        return fromCount((Long) before + in.sgamma());
    }

    @Override
    public Counting counting() {
        return Counting.PLAIN;
    }

    @Override
    public Long fromCount(long index) {
        if (index < 0 || index >= constants.size()) {
            throw BitReader.malformed("an enum has no constant number " + index);
        }
        return index;
    }

    @Override
    public String describe() {
        return "an enum";
    }
}
