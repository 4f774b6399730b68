package dev.sameworld.server.internal.store;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.Store.RoomKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Writes to any number of different rooms, in the same few statements. Each runs in its caller's transaction. */
final class Writes {
    /** A batch that clears the room and puts nothing back deletes it. */
    record Write(RoomKey room, long incarnation, Batch batch) {}

    /** The update locks the room's line until the commit, so no claim can come between the check and the rows. */
    private static final String FENCE = """
            UPDATE sameworld_rooms SET revision = revision + 1, present = ?
            WHERE game = ? AND name = ? AND incarnation = ? RETURNING id""";

    private static final String DELETE = "DELETE FROM sameworld_rows WHERE room = ?";
    private static final String DELETE_GROUP = DELETE + " AND grp = ?";
    private static final String DELETE_ROW = DELETE_GROUP + " AND id = ? AND part = ?";
    private static final String PUT = """
            INSERT INTO sameworld_rows (room, grp, id, part, bytes) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (room, grp, id, part) DO UPDATE SET bytes = excluded.bytes""";

    private record Allowed(Long id, Batch batch) {
        Object[] drop(String group) {
            return new Object[] {id, group};
        }

        Object[] delete(Row.Key key) {
            return new Object[] {id, key.group(), key.id(), key.part()};
        }

        Object[] put(Row row) {
            return new Object[] {
                id, row.key().group(), row.key().id(), row.key().part(), row.bytes()
            };
        }
    }

    private Writes() {}

    /** Locks the rooms in the order given. Returns for each write whether it was made, or its room had been claimed since. */
    static List<Boolean> apply(Connection connection, Sql.Returning returning, List<Write> writes) throws SQLException {
        List<OptionalLong> ids = returning.each(
                connection, FENCE, writes.stream().map(Writes::fence).toList());
        List<Allowed> allowed = new ArrayList<>();
        for (int i = 0; i < writes.size(); i++) {
            if (ids.get(i).isPresent()) {
                allowed.add(new Allowed(ids.get(i).getAsLong(), writes.get(i).batch()));
            }
        }
        Sql.updateEach(
                connection,
                DELETE,
                allowed.stream().filter(room -> room.batch().clear()).toList(),
                room -> new Object[] {room.id()});
        Sql.updateEach(connection, DELETE_GROUP, allowed, room -> room.batch().droppedGroups(), Allowed::drop);
        Sql.updateEach(connection, DELETE_ROW, allowed, room -> room.batch().deleted(), Allowed::delete);
        Sql.updateEach(connection, PUT, allowed, room -> room.batch().rows(), Allowed::put);
        return ids.stream().map(OptionalLong::isPresent).toList();
    }

    private static Object[] fence(Write write) {
        long present = write.batch().clear() && write.batch().rows().isEmpty() ? 0 : 1;
        return new Object[] {present, write.room().game(), write.room().room(), write.incarnation()};
    }
}
