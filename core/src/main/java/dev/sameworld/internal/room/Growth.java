package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.proposal.WriteCodec;
import dev.sameworld.internal.world.ChangeLog;
import org.jspecify.annotations.Nullable;

/** While the heap is short, refuses what a client asks for if it would leave the room larger. Play that only changes things goes on. */
final class Growth {
    /** A value up to this size is not counted, so that a move, a flag or a cooldown is never refused. */
    private static final int FREE_BYTES = 256;

    private static final int BYTES_FOR_AN_ENTITY = 256;

    private Growth() {}

    /** Throws a {@link Refusal}. */
    static void check(Room room, ChangeLog log, int resultBytes) {
        Disconnected shortage = room.directory.heapShortage();
        if (shortage != null && of(log, room.world.components()) + Math.max(0, resultBytes - FREE_BYTES) > 0) {
            throw new Refusal(Refusal.Kind.BUSY, shortage.getMessage(), null);
        }
    }

    private static long of(ChangeLog log, Components components) {
        long bytes = 0;
        for (ChangeLog.Change change : log.changes()) {
            if (change.type() == components.chunks) {
                // An edited chunk is kept, where any other can be made again.
                bytes += BYTES_FOR_AN_ENTITY;
            } else {
                bytes += weigh(change.type(), change.after(), components)
                        - weigh(change.type(), change.before(), components);
            }
        }
        return bytes;
    }

    private static long weigh(ComponentType type, @Nullable Object value, Components components) {
        if (value == null) {
            return 0;
        } else if (type.replicated()) {
            return Math.max(0, WriteCodec.sizeOf(type.value().toWire(value)) - FREE_BYTES);
        }
        return type == components.alive ? BYTES_FOR_AN_ENTITY : 0;
    }
}
