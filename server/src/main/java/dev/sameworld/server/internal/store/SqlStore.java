package dev.sameworld.server.internal.store;

import dev.sameworld.internal.save.Row;
import dev.sameworld.internal.save.Store;
import dev.sameworld.internal.save.Store.Batch;
import dev.sameworld.internal.save.Store.Claim;
import dev.sameworld.internal.save.Store.Reading;
import dev.sameworld.internal.save.Store.RoomKey;
import dev.sameworld.internal.save.StoreFailure;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store on either database, with what the save commands need besides. Any thread may use it. */
public final class SqlStore implements Store, AutoCloseable {
    private static final int PROBE_BYTES = 8;
    private static final int RECOVERY_PROBE_BYTES = 65_536;

    /** The size is that of the rows' bytes, without their keys. */
    public record Summary(RoomKey room, long revision, long rows, long bytes) {}

    private static final class Taken extends RuntimeException {
        final transient List<RoomKey> rooms;

        Taken(List<RoomKey> rooms) {
            this.rooms = rooms;
        }
    }

    final Database database;
    private final GroupCommit commits;
    private volatile boolean failedSinceProbe;

    SqlStore(Database database) {
        this.database = database;
        commits = new GroupCommit(database);
    }

    @Override
    public Reading read(RoomKey room, @Nullable String group) {
        return snapshot(connection -> Tables.read(connection, room, group));
    }

    @Override
    public Claim claim(RoomKey room) {
        return commit(room.toString(), connection -> Tables.claim(connection, room));
    }

    @Override
    public boolean write(RoomKey room, long incarnation, Batch batch) {
        return notingFailure(() -> commits.commit(new Writes.Write(room, incarnation, batch)));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public CompletableFuture<Boolean> startWrite(RoomKey room, long incarnation, Batch batch) {
        CompletableFuture<Boolean> outcome = commits.start(new Writes.Write(room, incarnation, batch));
        outcome.whenComplete((made, failure) -> {
            if (failure instanceof StoreFailure) {
                failedSinceProbe = true;
            }
        });
        return outcome;
    }

    /** A few bytes fit even on a full disk, so after a failure the probe has to find real room. */
    @Override
    public void probe() {
        if (failedSinceProbe) {
            commit("", connection -> Tables.probe(connection, database.dialect, RECOVERY_PROBE_BYTES));
            failedSinceProbe = false;
        }
        commit("", connection -> Tables.probe(connection, database.dialect, PROBE_BYTES));
    }

    private <T> T commit(String lock, Sql.Work<T> work) {
        return notingFailure(() -> commits.commit(lock, work));
    }

    private <T> T notingFailure(Supplier<T> commit) {
        try {
            return commit.get();
        } catch (StoreFailure e) {
            failedSinceProbe = true;
            throw e;
        }
    }

    /** The rooms that exist, in order of game and name. */
    public List<RoomKey> rooms() {
        return snapshot(Tables::rooms);
    }

    /** Oldest first, with some that may have ended. */
    public List<Ban> bans() {
        return snapshot(BanTable::all);
    }

    /** Each replaces any earlier ban of its subject, and those that have ended are forgotten. */
    public void ban(List<Ban> bans, long nowMillis) {
        commit("", connection -> {
            BanTable.removeEnded(connection, nowMillis);
            return BanTable.put(connection, bans);
        });
    }

    /** Returns whether there was such a ban. */
    public boolean unban(String subject) {
        return commit("", connection -> BanTable.remove(connection, subject));
    }

    public List<Summary> summaries() {
        return snapshot(Tables::summaries);
    }

    /** Throws {@link BadSave} if the database's own structure is damaged. */
    public void verify() {
        snapshot(connection -> {
            database.dialect.verify(connection);
            return true;
        });
    }

    /**
     * Claims and rewrites the rooms in one transaction, so that a running server can neither come between the two steps
     * nor see only some of the rooms replaced. A room given no rows is deleted.
     *
     * @return the rooms that exist and may not be overwritten. If there are any, nothing was written
     */
    public List<RoomKey> replace(List<RoomKey> rooms, Function<RoomKey, List<Row>> rows, boolean overwrite) {
        List<RoomKey> inLockOrder =
                rooms.stream().sorted(Comparator.comparing(RoomKey::toString)).toList();
        try {
            return database.write(connection -> {
                if (!overwrite) {
                    requireAbsent(connection, inLockOrder);
                }
                for (RoomKey room : inLockOrder) {
                    Tables.replace(connection, room, rows.apply(room));
                }
                return List.of();
            });
        } catch (Taken taken) {
            return taken.rooms;
        } catch (SQLException e) {
            throw database.classify(e).exception(e);
        }
    }

    /** The claims lock the rooms, so that none appears after the look. Throwing takes them back. */
    private static void requireAbsent(Connection connection, List<RoomKey> rooms) throws SQLException {
        for (RoomKey room : rooms) {
            Tables.claim(connection, room);
        }
        List<RoomKey> taken = Tables.rooms(connection).stream()
                .filter(Set.copyOf(rooms)::contains)
                .toList();
        if (!taken.isEmpty()) {
            throw new Taken(taken);
        }
    }

    <T> T snapshot(Sql.Work<T> work) {
        try {
            return database.read(work);
        } catch (SQLException e) {
            throw database.classify(e).exception(e);
        }
    }

    @Override
    public void close() {
        commits.close();
        database.close();
    }
}
