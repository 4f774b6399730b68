package dev.sameworld.server.internal.store;

import dev.sameworld.internal.save.StoreFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one line that says which cluster uses this database. Each statement commits by itself, on a connection that no save
 * shares, so a node that freezes holds no lock. One thread uses it, and each method throws {@link StoreFailure}.
 */
public final class ClusterTable implements AutoCloseable {
    /**
     * The id is 0 until there has been a cluster. The beat rises while it has a member.
     *
     * @param member the address of the one that raised it last, or empty
     */
    public record Line(long id, long beat, String member) {}

    private final PostgresUrl url;
    private @Nullable Connection connection;

    private ClusterTable(PostgresUrl url) {
        this.url = url;
    }

    /** Empty for a store that servers cannot share. */
    public static Optional<ClusterTable> at(Location location) {
        return location instanceof PostgresUrl url ? Optional.of(new ClusterTable(url)) : Optional.empty();
    }

    public Line read() {
        return run(open -> Sql.query(
                        open,
                        "SELECT id, beat, member FROM sameworld_cluster",
                        line -> new Line(line.getLong(1), line.getLong(2), Sql.text(line, 3)))
                .get(0));
    }

    /** Returns false if the database is another cluster's by now. */
    public boolean beat(long id, String member) {
        return update("SET beat = beat + 1, member = ? WHERE id = ?", member, id);
    }

    /** Returns false, having changed nothing, if the line is no longer as it was seen. */
    public boolean replace(Line seen, long id) {
        return update("SET id = ?, beat = 0, member = '' WHERE id = ? AND beat = ?", id, seen.id(), seen.beat());
    }

    private boolean update(String change, Object... values) {
        return !run(open -> Sql.query(open, "UPDATE sameworld_cluster " + change + " RETURNING 1", line -> 1, values))
                .isEmpty();
    }

    private <T> T run(Sql.Work<T> work) {
        try {
            connection = connection == null ? new PostgresSource(url, Access.SERVE).getConnection() : connection;
            return work.run(connection);
        } catch (SQLException e) {
            close();
            throw Trouble.UNREACHABLE.exception(e);
        }
    }

    @Override
    public void close() {
        try (Connection open = connection) {
            connection = null;
        } catch (SQLException lostAlready) {
            // The next statement makes a new one.
        }
    }
}
