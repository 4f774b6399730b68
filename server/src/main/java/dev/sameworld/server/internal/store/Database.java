package dev.sameworld.server.internal.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs transactions. Readers have connections of their own, so they never queue behind the one writer. */
final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("dev.sameworld");
    private static final int READERS = 4;

    /** Well under what a joining client waits, so that it is told the reason. */
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(3);

    final Dialect dialect;
    private final HikariDataSource readers;
    private final @Nullable HikariDataSource writer;
    private volatile boolean damaged;

    /** With nothing for writing, it only reads. */
    Database(Dialect dialect, HikariConfig reading, @Nullable HikariConfig writing) {
        this.dialect = dialect;
        readers = pool(reading, "read", READERS);
        writer = writing == null ? null : pool(writing, "write", 1);
    }

    private static HikariDataSource pool(HikariConfig config, String role, int size) {
        config.setPoolName("sameworld-" + role);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(CONNECTION_WAIT.toMillis());
        config.setValidationTimeout(CONNECTION_WAIT.toMillis() / 2);
        // The database has just been checked, and from here on a failure is one to recover from.
        config.setInitializationFailTimeout(-1);
        return new HikariDataSource(config);
    }

    <T> T read(Sql.Work<T> work) throws SQLException {
        try (Connection connection = readers.getConnection()) {
            return Sql.transaction(connection, dialect.beginRead(), work);
        }
    }

    <T> T write(Sql.Work<T> work) throws SQLException {
        if (writer == null) {
            throw Trouble.READ_ONLY.exception(null);
        } else if (damaged) {
            // Writing to a damaged file can ruin what could still be rescued from it.
            throw Trouble.DAMAGED.exception(null);
        }
        try (Connection connection = writer.getConnection()) {
            boolean committed = false;
            try {
                T result = Sql.transaction(connection, dialect.beginWrite(), open -> {
                    T done = work.run(open);
                    dialect.beforeCommit();
                    return done;
                });
                committed = true;
                return result;
            } finally {
                tidy(connection, committed);
            }
        }
    }

    private void tidy(Connection connection, boolean committed) {
        try {
            dialect.afterWrite(connection, committed);
        } catch (SQLException e) {
            LOG.debug("The store's housekeeping failed, and will be tried again", e);
        }
    }

    Trouble classify(SQLException error) {
        if (error instanceof SQLTransientConnectionException) {
            // The pool's wait is over. It gives a cause if connecting failed, and none if all were in use.
            return error.getCause() instanceof SQLException cause ? classify(cause) : Trouble.BUSY;
        }
        Trouble trouble = dialect.classify(error);
        if (trouble == Trouble.DAMAGED) {
            damaged = true;
        }
        return trouble;
    }

    /** The writer goes last, as only it can fold SQLite's log into the file. */
    @Override
    public void close() {
        readers.close();
        if (writer != null) {
            writer.close();
        }
        dialect.close();
    }
}
