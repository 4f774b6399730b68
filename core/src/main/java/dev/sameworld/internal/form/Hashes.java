package dev.sameworld.internal.form;

import dev.sameworld.Entity;
import dev.sameworld.Player;

/** Hashes frozen values by their fields alone, to the same number on every JVM. */
public final class Hashes {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    public static long of(Form form, Object value) {
        long hash = 1;
        if (form instanceof RecordForm record) {
            for (int i = 0; i < record.fields().size(); i++) {
                hash = combine(hash, of(record.fields().get(i).form(), record.read(value, i)));
            }
        } else if (value instanceof FrozenList list && list.hash != 0) {
            hash = list.hash;
        } else if (form instanceof SequenceForm sequence) {
            // A record's constructor may have copied a set or map into an order that differs from run to run.
            boolean unordered = sequence.type().sorted();
            for (Object item : sequence.items(value)) {
                long next = of(sequence.item(), item);
                hash = unordered ? hash + mix(next + ODD) : combine(hash, next);
            }
            if (value instanceof FrozenList list) {
                list.hash = hash;
            }
        } else {
            hash = ofLeaf(value);
        }
        return hash;
    }

    private static long ofLeaf(Object value) {
        if (value instanceof Double number) {
            return Double.doubleToLongBits(number);
        } else if (value instanceof Long number) {
            return number;
        } else if (value instanceof Entity entity) {
            return entity.id();
        } else if (value instanceof Player player) {
            return player.id();
        } else if (value instanceof Enum<?> constant) {
            return constant.name().hashCode();
        }
        // The language fixes these for booleans, the other numbers, strings and arrays of bytes.
        return value.hashCode();
    }

    public static long combine(long hash, long next) {
        return Long.rotateLeft((hash + next) * ODD, 29);
    }

    /** SplitMix64's finaliser. */
    public static long mix(long value) {
        long bits = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
