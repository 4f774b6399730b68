package dev.sameworld.server.internal.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** SQLite's words and errors, and the upkeep of its write-ahead log. */
final class SqliteDialect implements Dialect {
    static final int BUSY_MILLIS = 5000;

    /** Twice the size at which SQLite starts the log afresh by itself. */
    static final int LOG_LIMIT_BYTES = 8 << 20;

    private static final int READERS_WAIT_MILLIS = 200;

    private final Path file;
    private final File log;
    private final @Nullable Object identity;
    private final @Nullable ServerLock lock;
    private volatile long trimAtBytes = LOG_LIMIT_BYTES;

    SqliteDialect(Path file, @Nullable ServerLock lock) throws IOException {
        this.file = file;
        this.lock = lock;
        log = new SqliteFile(file).log().toFile();
        identity = identify();
    }

    @Override
    public String beginRead() {
        return "BEGIN";
    }

    @Override
    public String beginWrite() {
        return "BEGIN IMMEDIATE";
    }

    @Override
    public Trouble classify(SQLException error) {
        return troubleOf(error);
    }

    static Trouble troubleOf(SQLException error) {
        if (error instanceof SQLiteException known && known.getResultCode() == SQLiteErrorCode.SQLITE_IOERR_SHMSIZE) {
            return Trouble.FULL;
        }
        return switch (SQLiteErrorCode.getErrorCode(error.getErrorCode() & 0xFF)) {
            case SQLITE_FULL -> Trouble.FULL;
            case SQLITE_BUSY, SQLITE_LOCKED -> Trouble.BUSY;
            case SQLITE_READONLY -> Trouble.READ_ONLY;
            case SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_PERM -> Trouble.DISK;
            case SQLITE_CORRUPT, SQLITE_NOTADB -> Trouble.DAMAGED;
            default -> Trouble.OTHER;
        };
    }

    @Override
    public boolean mayBeOneRoom(Trouble trouble) {
        return trouble == Trouble.FULL || trouble == Trouble.OTHER;
    }

    /** SQLite would go on committing to a file that has been deleted or replaced. */
    @Override
    public void beforeCommit() {
        try {
            if (!Objects.equals(identity, identify())) {
                throw Trouble.GONE.exception(null);
            }
        } catch (IOException e) {
            throw Trouble.GONE.exception(e);
        }
    }

    private @Nullable Object identify() throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    }

    /** Readers that overlap keep SQLite from ever starting the log afresh, so past its limit the writer waits for them. */
    @Override
    public void afterWrite(Connection connection, boolean committed) throws SQLException {
        if (!committed) {
            // On a full disk this lets the next write reuse the log's space.
            Sql.execute(connection, "PRAGMA wal_checkpoint(PASSIVE)");
            return;
        }
        long size = log.length();
        if (size <= LOG_LIMIT_BYTES) {
            trimAtBytes = LOG_LIMIT_BYTES;
        } else if (size > trimAtBytes) {
            // A long reader, such as a backup, must not stall every commit.
            trimAtBytes = size + LOG_LIMIT_BYTES;
            Sql.execute(connection, "PRAGMA busy_timeout = " + READERS_WAIT_MILLIS);
            try {
                Sql.execute(connection, "PRAGMA wal_checkpoint(TRUNCATE)");
            } finally {
                Sql.execute(connection, "PRAGMA busy_timeout = " + BUSY_MILLIS);
            }
        }
    }

    @Override
    public void verify(Connection connection) throws SQLException {
        checkStructure(connection);
    }

    /** A quick check would not compare the index of rooms with their table, and a room that it misses would be made anew. */
    static void checkStructure(Connection connection) throws SQLException {
        String verdict = Sql.query(connection, "PRAGMA integrity_check(1)", line -> line.getString(1))
                .get(0);
        if (!verdict.equals("ok")) {
            throw new SQLiteException(verdict, SQLiteErrorCode.SQLITE_CORRUPT);
        }
    }

    @Override
    public void close() {
        if (lock != null) {
            lock.close();
        }
    }
}
