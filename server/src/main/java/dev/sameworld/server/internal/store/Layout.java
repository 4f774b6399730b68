package dev.sameworld.server.internal.store;

import java.sql.Connection;
import java.sql.SQLException;

/** The tables, and the version that says how they are laid out. */
final class Layout {
    static final int VERSION = 1;

    private Layout() {}

    /** The arguments are the dialect's words for a generated key, for bytes, and for how rows are best stored. */
    static void create(Connection connection, String generatedKey, String bytes, String rowOptions)
            throws SQLException {
        Sql.execute(connection, "CREATE TABLE sameworld_layout (version INTEGER NOT NULL, probe " + bytes + ")");
        Sql.execute(connection, "INSERT INTO sameworld_layout (version) VALUES (" + VERSION + ")");
        // A deleted room keeps its line, so that its incarnations are never given again.
        Sql.execute(connection, """
                CREATE TABLE sameworld_rooms (
                  id %1$s, game %2$s NOT NULL, name %2$s NOT NULL,
                  incarnation BIGINT NOT NULL, revision BIGINT NOT NULL, present BIGINT NOT NULL,
                  UNIQUE (game, name))""".formatted(generatedKey, bytes));
        Sql.execute(connection, """
                CREATE TABLE sameworld_rows (
                  room BIGINT NOT NULL, grp %1$s NOT NULL, id BIGINT NOT NULL, part %1$s NOT NULL, bytes %1$s NOT NULL,
                  PRIMARY KEY (room, grp, id, part)) %2$s""".formatted(bytes, rowOptions));
    }

    static void check(Connection connection, Location where) throws SQLException {
        long version = Sql.number(connection, "SELECT version FROM sameworld_layout");
        if (version > VERSION) {
            throw new Unusable(
                    where + " has table layout " + version + ", and this Sameworld reads " + VERSION,
                    "use a newer Sameworld");
        } else if (version != VERSION) {
            throw new Unusable(where + " is damaged: its layout version is missing", "restore a backup elsewhere");
        }
    }
}
