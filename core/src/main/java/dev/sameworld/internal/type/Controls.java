package dev.sameworld.internal.type;

import java.util.Arrays;

/** What happens to an input's wire value between one tick and the next. */
public final class Controls {
    private Controls() {}

    /** The later value, with every button that is down in either. */
    public static Object latch(Type type, Object earlier, Object later) {
        if (!(type instanceof RecordType record)) {
            return later;
        }
        Object[] values = new Object[record.fields().size()];
        for (int i = 0; i < values.length; i++) {
            Object was = RecordType.at(earlier, i);
            boolean stillDown = record.fields().get(i).button() && Boolean.TRUE.equals(was);
            values[i] = stillDown ? was : latch(record.typeAt(i), was, RecordType.at(later, i));
        }
        return Arrays.asList(values);
    }

    /** Hands off the controls. An angle stays, since facing one way is no more neutral than facing another. */
    public static Object neutral(Type type, Object last) {
        if (!(type instanceof RecordType record)) {
            return type instanceof AngleType ? last : type.defaultValue();
        }
        Object[] values = new Object[record.fields().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = neutral(record.typeAt(i), RecordType.at(last, i));
        }
        return Arrays.asList(values);
    }
}
