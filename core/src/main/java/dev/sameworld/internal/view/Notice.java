package dev.sameworld.internal.view;

import dev.sameworld.Entity;
import dev.sameworld.internal.wire.Section;
import java.util.List;

/**
 * An EVENT, COMMAND or RESULT, encoded once for all who get it.
 *
 * @param follows the entities whose present state must reach the client first
 * @param seenAt the entity whose viewers alone get it, or {@link Entity#NONE}
 * @param toAll whether every client of the room gets it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Notice(Section kind, byte[] section, List<Long> follows, Entity seenAt, boolean toAll) {
    public Notice(Section kind, byte[] section, List<Long> follows, Entity seenAt) {
        this(kind, section, follows, seenAt, false);
    }
}
