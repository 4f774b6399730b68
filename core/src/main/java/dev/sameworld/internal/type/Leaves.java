package dev.sameworld.internal.type;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A type with its records laid flat: the fields that are not themselves records, in order. A value is then an array of
 * counts, and for the leaves that have no count an array of wire values.
 */
public final class Leaves {
    private static final Object[] NO_OTHERS = new Object[0];

    final Type whole;
    final Type[] types;
    final Type.Counting[] counting;
    final boolean anyMotion;
    private final boolean allCounted;

    Leaves(Type whole) {
        this.whole = whole;
        this.types = flatten(whole).toArray(Type[]::new);
        this.counting = Arrays.stream(types).map(Type::counting).toArray(Type.Counting[]::new);
        this.anyMotion = Arrays.asList(counting).contains(Type.Counting.WITH_MOTION);
        this.allCounted = !Arrays.asList(counting).contains(Type.Counting.NONE);
    }

    private static Stream<Type> flatten(Type type) {
        return type instanceof RecordType record
                ? record.fields().stream().flatMap(field -> flatten(field.type()))
                : Stream.of(type);
    }

    public int size() {
        return types.length;
    }

    /** Room for each leaf's count, and then for each one's motion. */
    public long[] newNumbers() {
        return new long[2 * types.length];
    }

    public Object[] newOthers() {
        return allCounted ? NO_OTHERS : new Object[types.length];
    }

    /** Takes apart a wire value whose first leaf is this one, and returns the leaf after its last. */
    public static int spread(Type type, Object value, int first, long[] counts, Object[] others) {
        if (type instanceof RecordType record) {
            int leaf = first;
            for (int field = 0; field < record.fields().size(); field++) {
                leaf = spread(record.typeAt(field), RecordType.at(value, field), leaf, counts, others);
            }
            return leaf;
        } else if (type.counting() == Type.Counting.NONE) {
            others[first] = value;
        } else {
            counts[first] = type.toCount(value);
        }
        return first + 1;
    }

    /** Puts a wire value together, and checks that each count is in range. */
    Object gather(long[] counts, Object[] others) {
        Object[] value = new Object[1];
        gather(whole, 0, counts, others, value, 0);
        return value[0];
    }

    private int gather(Type type, int first, long[] counts, Object[] others, Object[] into, int place) {
        if (type instanceof RecordType record) {
            Object[] fields = new Object[record.fields().size()];
            int leaf = first;
            for (int field = 0; field < fields.length; field++) {
                leaf = gather(record.typeAt(field), leaf, counts, others, fields, field);
            }
            into[place] = Arrays.asList(fields);
            return leaf;
        }
        into[place] = counting[first] == Type.Counting.NONE ? others[first] : type.fromCount(counts[first]);
        return first + 1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Leaves leaves && whole.equals(leaves.whole);
    }

    @Override
    public int hashCode() {
        return whole.hashCode();
    }

    @Override
    public String toString() {
        return whole.toString();
    }
}
