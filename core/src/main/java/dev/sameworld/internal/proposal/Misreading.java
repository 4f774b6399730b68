package dev.sameworld.internal.proposal;

import static dev.sameworld.internal.type.RecordType.at;

import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds a field that an older client would patch blindly. Its game has left out or replaced what it does not know, such as a
 * new constant, so a patch made from its value would mean something else against the room's.
 *
 * @param sent the wire value as the room has it
 * @param seen that value after a round trip through the client's game
 */
record Misreading(Object sent, Object seen, Object before, Object after) {
    /** The path to the first field that is both misread and changed, or null if there is none. */
    @Nullable
    String find(Type type, String path) {
        if (sent.equals(seen) || before.equals(after)) {
            return null;
        }
        if (!(type instanceof RecordType record)) {
            return path;
        }
        String found = null;
        for (int i = 0; found == null && i < record.fields().size(); i++) {
            found = new Misreading(at(sent, i), at(seen, i), at(before, i), at(after, i))
                    .find(record.typeAt(i), path + "." + record.fields().get(i).name());
        }
        return found;
    }
}
