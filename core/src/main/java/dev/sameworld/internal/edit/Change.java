package dev.sameworld.internal.edit;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What an edit expects of one component, and what it makes of it. Each array has a place for every field of the table. */
final class Change {
    final FieldTable table;

    /** Null if the component must be absent. A field that may have any value is null. */
    final @Nullable Object @Nullable [] before;

    /** Null if the component ends up absent. A field that is left as it is, is null. */
    final @Nullable Object @Nullable [] after;

    Change(FieldTable table, @Nullable Object @Nullable [] before, @Nullable Object @Nullable [] after) {
        this.table = table;
        this.before = before;
        this.after = after;
    }

    /** From two frozen values. Where both are there, it names only the fields that differ and those that were read. */
    static Change between(FieldTable table, @Nullable Object from, @Nullable Object to, BitSet read) {
        var before = from == null ? null : table.split(from);
        var after = to == null ? null : table.split(to);
        for (int i = 0; before != null && after != null && i < table.size(); i++) {
            if (Objects.equals(before[i], after[i])) {
                before[i] = read.get(i) ? before[i] : null;
                after[i] = null;
            }
        }
        return new Change(table, before, after);
    }

    boolean writes() {
        if (before == null || after == null) {
            return before != null || after != null;
        }
        for (Object field : after) {
            if (field != null) {
                return true;
            }
        }
        return false;
    }

    /** It leaves out what was only read. */
    Change inverse() {
        return new Change(table, after, before == null || after == null ? before : whereWritten(before));
    }

    /** Of these values, those of the fields that this writes. */
    @Nullable
    Object[] whereWritten(@Nullable Object[] values) {
        @Nullable Object[] kept = new Object[values.length];
        for (int i = 0; after != null && i < kept.length; i++) {
            kept[i] = after[i] == null ? null : values[i];
        }
        return kept;
    }

    void forEachEntityWritten(LongConsumer action) {
        for (int i = 0; after != null && i < after.length; i++) {
            Object value = after[i];
            if (value != null) {
                table.types.get(i).forEachEntity(value, action);
            }
        }
    }
}
