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

    Object defaultValue();

    void write(BitWriter out, Object value);

    Object read(BitReader in);

    /** A replacement, unless the kind knows better. */
    default void writeDelta(BitWriter out, Object before, Object after, Motion motion) {
        boolean changed = !before.equals(after);
        out.bit(changed);
        if (changed) {
            write(out, after);
        }
    }

    default Object readDelta(BitReader in, Object before, Motion motion) {
        return in.bit() ? read(in) : before;
    }

    /** How many of its numbers have their motion predicted. */
    default int lanes() {
        return 0;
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
