package dev.sameworld.cli.replay;

import dev.sameworld.Player;
import dev.sameworld.internal.recording.Cursor;
import dev.sameworld.internal.recording.Frame;
import dev.sameworld.internal.recording.Part;
import dev.sameworld.internal.recording.RecordedColumns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A player who was in a recorded room.
 *
 * @param avatar the first that they had, or 0
 */
record Attendee(long player, long firstTick, long lastTick, long avatar) {
    /** Follows a cursor, and gathers everyone who has a seat. */
    static final class Register {
        private static final String AVATAR = "$avatar";

        private final Map<Long, Attendee> attendees = new LinkedHashMap<>();
        private final long lastTick;

        Register(Cursor start, long tick, long lastTick) {
            this.lastTick = lastTick;
            for (String name : List.of(RecordedColumns.MEMBER, AVATAR)) {
                Part part = start.part(name);
                if (part != null) {
                    part.stored().forEach((id, row) -> changed(part, id, tick));
                }
            }
        }

        void note(Frame frame) {
            // A first avatar comes in the tick of its player's seat, and before it.
            for (String name : List.of(RecordedColumns.MEMBER, AVATAR)) {
                frame.changed().stream()
                        .filter(cell -> cell.part().name().equals(name))
                        .forEach(cell -> changed(cell.part(), cell.id(), frame.tick()));
            }
        }

        private void changed(Part part, long id, long tick) {
            if (part.name().equals(RecordedColumns.MEMBER)) {
                long until = part.stored().get(id) == null ? tick - 1 : lastTick;
                attendees.merge(
                        id,
                        new Attendee(id, tick, until, 0),
                        (known, now) -> new Attendee(id, known.firstTick, until, known.avatar));
            } else if (part.wire(id) instanceof Player player) {
                attendees.computeIfPresent(
                        player.id(),
                        (same, known) ->
                                known.avatar != 0 ? known : new Attendee(same, known.firstTick, known.lastTick, id));
            }
        }

        List<Attendee> all() {
            return List.copyOf(attendees.values());
        }

        @Nullable
        Attendee find(long player) {
            return attendees.get(player);
        }
    }
}
