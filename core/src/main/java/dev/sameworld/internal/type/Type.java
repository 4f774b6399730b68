package dev.sameworld.internal.type;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.function.LongConsumer;

/**
 * A type, which reads and writes <em>wire values</em>: plain immutable objects in which rounding has already happened,
 * so that two are equal exactly when a client could not tell them apart. Each kind names the class that it uses.
 */
public sealed interface Type
        permits BoolType,
                IntegerType,
                RealType,
                AngleType,
                EnumType,
                TextType,
                BytesType,
                ReferenceType,
                SequenceType,
                RecordType {
    int MAX_DEPTH = 32;

    enum Counting {
        NONE,
        /** It is expected to stay as it is. */
        PLAIN,
        /** It is expected to change as it last did. */
        WITH_MOTION
    }

    Object defaultValue();

    void write(BitWriter out, Object value);

    Object read(BitReader in);

    /** A replacement, unless the kind knows better. */
    default void writeDelta(BitWriter out, Object before, Object after) {
        boolean changed = !before.equals(after);
        out.bit(changed);
        if (changed) {
            write(out, after);
        }
    }

    default Object readDelta(BitReader in, Object before) {
        return in.bit() ? read(in) : before;
    }

    /** Whether each value is one whole number, its <em>count</em>. The next three methods are for types where it is. */
    default Counting counting() {
        return Counting.NONE;
    }

    default long toCount(Object value) {
        return (Long) value;
    }

    /** The count of a game's own number. */
    default long countOf(double number) {
        return (long) number;
    }

    /** Checks a count that a peer's bytes led to. */
    default Object fromCount(long count) {
        throw new UnsupportedOperationException(describe() + " has no count");
    }

    /** The order in which sets and maps are kept. */
    @SuppressWarnings("unchecked")
    default int compare(Object left, Object right) {
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** Reports each entity that the value names. */
    default void forEachEntity(Object value, LongConsumer action) {}

    /** Words for an error message. */
    String describe();
}
