package dev.sameworld.internal.form;

import dev.sameworld.internal.type.FieldError;
import dev.sameworld.internal.type.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How values of one Java type are checked, copied, blended and turned into wire values. */
public interface Form {
    Type type();

    /**
     * Returns an equal value that nobody else can change: the same one if it is deeply immutable already.
     *
     * @throws FieldError if the value is not of this type, or breaks its limits
     */
    Object freeze(@Nullable Object value);

    /** As {@link #freeze(Object)}. What the value shares with one that is frozen already need not be checked or copied again. */
    default Object refreeze(@Nullable Object value, Object frozen) {
        return value == frozen && !mutable() ? frozen : freeze(value);
    }

    /**
     * Matches this form by name with a wire type, which is its own on a server and the server's on a client.
     *
     * @throws FieldError if the two cannot work together
     */
    Mapper mapper(Type wire);

    /** The value a fraction of the way from one to the other. What cannot be blended keeps the first. */
    default Object blend(Object from, Object to, double fraction) {
        return from;
    }

    /** The value, moved by a fraction of the way from one to the other. What cannot be blended stays as it is. */
    default Object shift(Object value, Object from, Object to, double fraction) {
        return value;
    }

    /** Compares two frozen values by their fields. A game's own {@code equals} may overlook some, or be missing. */
    default boolean same(Object left, Object right) {
        return left.equals(right);
    }

    /** Whether a reader could change a value in place, and so must be given a copy. */
    default boolean mutable() {
        return false;
    }

    /** Whether different values can have the same wire value. */
    default boolean rounds() {
        return false;
    }

    default int depth() {
        return 1;
    }

    static <T> T expect(Class<T> expected, @Nullable Object value) {
        if (value == null) {
            throw new FieldError("is null; declare it as an Optional if it can be absent");
        }
        if (!expected.isInstance(value)) {
            throw new FieldError("is a " + value.getClass().getSimpleName() + ", not a " + expected.getSimpleName());
        }
        return expected.cast(value);
    }

    default FieldError mismatch(Type wire) {
        return new FieldError("is " + type().describe() + " here, and " + wire.describe() + " on the server");
    }

    /** Names that one side alone has are additions. If both sides have some, something was renamed. */
    static void requireOnlyAdditions(List<String> here, List<String> onServer) {
        Set<String> onlyHere = new LinkedHashSet<>(here);
        onServer.forEach(onlyHere::remove);
        Set<String> onlyOnServer = new LinkedHashSet<>(onServer);
        here.forEach(onlyOnServer::remove);
        if (!onlyHere.isEmpty() && !onlyOnServer.isEmpty()) {
            throw new FieldError("has " + String.join(", ", onlyHere) + " here, and " + String.join(", ", onlyOnServer)
                    + " on the server");
        }
    }
}
