package dev.sameworld.internal.type;

import dev.sameworld.Bytes;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The first field in which two wire values differ, with both sides in words. */
public record Difference(String path, String left, String right) {
    private static final int LONGEST_TEXT = 200;

    /** Null stands for no value. */
    public static Difference of(Type type, @Nullable Object left, @Nullable Object right) {
        if (left instanceof List<?> one && right instanceof List<?> other) {
            for (int i = 0; i < Math.max(one.size(), other.size()); i++) {
                Object here = i < one.size() ? one.get(i) : null;
                Object there = i < other.size() ? other.get(i) : null;
                if (!Objects.equals(here, there)) {
                    return of(inner(type, i), here, there).under(step(type, i));
                }
            }
        }
        return new Difference("", cut(words(type, left)), cut(words(type, right)));
    }

    private Difference under(String step) {
        boolean joined = step.isEmpty() || path.isEmpty() || path.startsWith("[");
        return new Difference(step + (joined ? "" : ".") + path, left, right);
    }

    private static Type inner(Type type, int index) {
        return type instanceof RecordType record ? record.typeAt(index) : ((SequenceType) type).item();
    }

    private static String step(Type type, int index) {
        if (type instanceof RecordType record) {
            return record.fields().get(index).name();
        }
        return ((SequenceType) type).kind() == SequenceType.Kind.OPTIONAL ? "" : "[" + index + "]";
    }

    private static String words(Type type, @Nullable Object value) {
        if (value == null) {
            return "absent";
        } else if (value instanceof List<?> items) {
            boolean named = type instanceof RecordType;
            StringJoiner text = named ? new StringJoiner(", ", "{", "}") : new StringJoiner(", ", "[", "]");
            for (int i = 0; i < items.size() && text.length() <= LONGEST_TEXT; i++) {
                text.add((named ? step(type, i) + "=" : "") + words(inner(type, i), items.get(i)));
            }
            return text.toString();
        } else if (type instanceof RealType real) {
            double number = real.fromWire(value);
            return real.wide() ? Double.toString(number) : Float.toString((float) number);
        } else if (type instanceof EnumType constants) {
            return constants.constants().get(((Long) value).intValue());
        } else if (value instanceof Bytes bytes) {
            return bytes + " with hash " + Integer.toHexString(bytes.hashCode());
        }
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }

    private static String cut(String text) {
        return text.codePointCount(0, text.length()) <= LONGEST_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "...";
    }
}
