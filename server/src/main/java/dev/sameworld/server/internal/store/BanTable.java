package dev.sameworld.server.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The statements that read and write bans. Each runs in its caller's transaction. */
final class BanTable {
    private static final int FIRST_LAYOUT = 2;

    private BanTable() {}

    /** A store that is only read may have an older layout. */
    static List<Ban> all(Connection connection) throws SQLException {
        return Layout.version(connection) < FIRST_LAYOUT
                ? List.of()
                : Sql.query(
                        connection,
                        "SELECT subject, reason, since_millis, until_millis FROM sameworld_bans ORDER BY since_millis, subject",
                        line -> new Ban(Sql.text(line, 1), Sql.text(line, 2), line.getLong(3), line.getLong(4)));
    }

    static boolean put(Connection connection, List<Ban> bans) throws SQLException {
        Sql.updateEach(connection, """
                INSERT INTO sameworld_bans (subject, reason, since_millis, until_millis) VALUES (?, ?, ?, ?)
                ON CONFLICT (subject) DO UPDATE
                SET reason = excluded.reason, since_millis = excluded.since_millis, until_millis = excluded.until_millis""", bans, ban ->
                new Object[] {ban.subject(), ban.reason(), ban.sinceMillis(), ban.untilMillis()});
        return true;
    }

    static boolean remove(Connection connection, String subject) throws SQLException {
        return !Sql.query(connection, "DELETE FROM sameworld_bans WHERE subject = ? RETURNING 1", line -> 1, subject)
                .isEmpty();
    }

    static void removeEnded(Connection connection, long nowMillis) throws SQLException {
        Sql.update(connection, "DELETE FROM sameworld_bans WHERE until_millis BETWEEN 1 AND ?", nowMillis);
    }
}
