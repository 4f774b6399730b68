package dev.sameworld.server.internal.store;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.Store.Claim;
import dev.sameworld.internal.save.Store.Reading;
import dev.sameworld.internal.save.Store.RoomKey;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The statements that read and write rooms, which both databases understand. Each runs in its caller's transaction. */
final class Tables {
    private record Head(long id, long revision, boolean present) {}

    private Tables() {}

    static List<RoomKey> rooms(Connection connection) throws SQLException {
        return Sql.query(
                connection,
                "SELECT game, name FROM sameworld_rooms WHERE present = 1 ORDER BY game, name",
                line -> new RoomKey(Sql.text(line, 1), Sql.text(line, 2)));
    }

    static List<SqlStore.Summary> summaries(Connection connection) throws SQLException {
        return Sql.query(
                connection,
                """
                SELECT game, name, revision, count(bytes), coalesce(sum(length(bytes)), 0)
                FROM sameworld_rooms r LEFT JOIN sameworld_rows ON room = r.id
                WHERE present = 1 GROUP BY game, name, revision ORDER BY game, name""",
                line -> new SqlStore.Summary(
                        new RoomKey(Sql.text(line, 1), Sql.text(line, 2)),
                        line.getLong(3),
                        line.getLong(4),
                        line.getLong(5)));
    }

    static Reading read(Connection connection, RoomKey room, @Nullable String group) throws SQLException {
        List<Head> found = Sql.query(
                connection,
                "SELECT id, revision, present FROM sameworld_rooms WHERE game = ? AND name = ?",
                line -> new Head(line.getLong(1), line.getLong(2), line.getLong(3) == 1),
                room.game(),
                room.room());
        if (found.isEmpty()) {
            return new Reading(false, 0, List.of());
        }
        Head head = found.get(0);
        String select = "SELECT grp, id, part, bytes FROM sameworld_rows WHERE room = ?";
        List<Row> rows = group == null
                ? Sql.query(connection, select + " ORDER BY grp, id, part", Tables::row, head.id())
                : Sql.query(connection, select + " AND grp = ? ORDER BY id, part", Tables::row, head.id(), group);
        return new Reading(head.present(), head.revision(), rows);
    }

    private static Row row(ResultSet line) throws SQLException {
        return new Row(new Row.Key(Sql.text(line, 1), line.getLong(2), Sql.text(line, 3)), line.getBytes(4));
    }

    static Claim claim(Connection connection, RoomKey room) throws SQLException {
        return Sql.query(connection, """
                INSERT INTO sameworld_rooms (game, name, incarnation, revision, present) VALUES (?, ?, 1, 0, 0)
                ON CONFLICT (game, name) DO UPDATE SET incarnation = sameworld_rooms.incarnation + 1
                RETURNING incarnation, revision""", line -> new Claim(line.getLong(1), line.getLong(2)), room.game(), room.room())
                .get(0);
    }

    static boolean write(Connection connection, RoomKey room, long incarnation, Batch batch) throws SQLException {
        return Writes.apply(connection, Sql::returnOneByOne, List.of(new Writes.Write(room, incarnation, batch)))
                .get(0);
    }

    /** Fences whoever has the room, and leaves it with these rows alone. */
    static void replace(Connection connection, RoomKey room, List<Row> rows) throws SQLException {
        write(connection, room, claim(connection, room).incarnation(), new Batch(true, List.of(), List.of(), rows));
    }

    /** The bytes are random, as a database may skip an unchanged value or compress a dull one. */
    static boolean probe(Connection connection, Dialect dialect, int bytes) throws SQLException {
        byte[] noise = new byte[bytes];
        ThreadLocalRandom.current().nextBytes(noise);
        Sql.update(connection, dialect.probe(), (Object) noise);
        return true;
    }
}
