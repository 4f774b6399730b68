package dev.sameworld.server.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameworld.internal.save.Store;
import dev.sameworld.internal.save.StoreFailure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PostgresStoreTest extends StoreContract {
    private static LocalPostgres postgres;
    private String url;

    @BeforeAll
    static void startPostgres() throws IOException {
        postgres = new LocalPostgres();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        if (postgres != null) {
            postgres.close();
        }
    }

    @Override
    Location newLocation() throws SQLException {
        url = postgres.newDatabase();
        return Location.ofUrl(url);
    }

    @Override
    long commits() {
        return store.snapshot(open -> Sql.number(open, "SELECT count(DISTINCT xmin::text) FROM sameworld_rows"));
    }

    @Test
    void recoversWhenTheDatabaseComesBack() throws Exception {
        long mine = write(LOBBY, put(row("", 1, "confirmed")));

        postgres.stop();
        try {
            assertThatThrownBy(() -> store.write(LOBBY, mine, put(row("", 2, "later"))))
                    .isInstanceOf(StoreFailure.class)
                    .hasMessage("the database cannot be reached");
            assertThatThrownBy(store::probe).hasMessage("the database cannot be reached");
            assertThatThrownBy(() -> location.open(Access.SERVE))
                    .hasMessageContaining("check that PostgreSQL is running");
        } finally {
            postgres.start();
        }

        while (catchThrowable(store::probe) != null || catchThrowable(store::rooms) != null) {
            assertThat(Thread.interrupted()).isFalse();
        }
        assertThat(store.write(LOBBY, mine, put(row("", 2, "later")))).isTrue();
        assertThat(texts(LOBBY)).containsExactly("confirmed", "later");
    }

    @Test
    void writeThatMeetsAnUnfinishedClaimIsFenced() throws Exception {
        long mine = write(LOBBY, put(row("", 1, "kept")));
        try (Connection other = DriverManager.getConnection(url)) {
            Sql.execute(other, "BEGIN");
            Tables.claim(other, LOBBY);
            Future<Boolean> stale = threads.submit(() -> store.write(LOBBY, mine, put(row("", 1, "stale"))));
            while (Sql.number(other, "SELECT count(*) FROM pg_locks WHERE NOT granted") == 0) {
                assertThat(stale).isNotDone();
            }
            Sql.execute(other, "COMMIT");

            assertThat(stale.get()).isFalse();
        }
        assertThat(texts(LOBBY)).containsExactly("kept");
    }

    @Test
    void serverThatFreezesInItsProbeHoldsUpNoOther() throws Exception {
        try (Connection frozen = DriverManager.getConnection(url)) {
            Sql.execute(frozen, "BEGIN");
            Tables.probe(frozen, store.database.dialect, 8);

            assertThat(catchThrowable(store::probe)).isNull();
        }
    }

    @Test
    void ofTwoNodesThatFindNoClusterOnlyOneFoundsIt() {
        try (ClusterTable table = ClusterTable.at(location).orElseThrow()) {
            ClusterTable.Line vacant = table.read();
            assertThat(table.replace(vacant, 1)).isTrue();
            assertThat(table.replace(vacant, 2)).isFalse();

            ClusterTable.Line silent = table.read();
            assertThat(table.beat(1, "10.0.0.1:7474")).isTrue();
            assertThat(table.read().member()).isEqualTo("10.0.0.1:7474");
            assertThat(table.replace(silent, 2)).isFalse();

            assertThat(table.replace(table.read(), 2)).isTrue();
            assertThat(table.beat(1, "10.0.0.1:7474")).isFalse();
        }
    }

    @Test
    void commitsAreSyncedWhateverTheDatabasesDefault() throws Exception {
        try (SqlStore lax =
                Location.ofUrl(url + "&options=-c%20synchronous_commit%3Doff").open(Access.WRITE)) {
            List<String> setting =
                    lax.database.write(open -> Sql.query(open, "SHOW synchronous_commit", line -> line.getString(1)));
            assertThat(setting).containsExactly("on");
        }
    }

    /** To the driver, a server is a standby if its transactions are read-only. */
    @Test
    void standbyIsOnlyForThoseWhoRead() throws Exception {
        write(LOBBY, put(row("", 1, "a")));
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.execute(
                    connection,
                    "ALTER DATABASE " + connection.getCatalog() + " SET default_transaction_read_only = on");
        }

        assertThatThrownBy(() -> location.open(Access.SERVE)).hasMessageContaining("primary");
        try (SqlStore reader = location.open(Access.READ)) {
            assertThat(reader.rooms()).containsExactly(LOBBY);
        }
    }

    /** A full wait for each lock would outlast the test. */
    @Test
    @Tag("long")
    void lockedRoomsHoldTheOthersUpOnlyOnce() throws Exception {
        List<Store.RoomKey> rooms = claimRooms(64);
        try (Connection other = DriverManager.getConnection(url)) {
            Sql.execute(other, "BEGIN");
            for (int i = 0; i < rooms.size(); i += 16) {
                Tables.claim(other, rooms.get(i));
            }

            for (int round = 0; round < 12; round++) {
                List<Boolean> made = startTogether(rooms, room -> put(row("", 1, "a")));

                assertThat(made).filteredOn(Boolean::booleanValue).hasSize(60);
            }
        }
        assertThat(startTogether(rooms, room -> put())).containsOnly(true);
    }

    @Test
    void serversThatStartTogetherMakeTheTablesOnce() throws Exception {
        Location fresh = newLocation();
        assertThatThrownBy(() -> fresh.open(Access.READ)).hasMessageContaining("there are no saves");
        Callable<Long> start = () -> {
            try (SqlStore each = fresh.open(Access.SERVE)) {
                return each.claim(LOBBY).incarnation();
            }
        };

        assertThat(threads.invokeAll(List.of(start, start, start)))
                .extracting(Future::get)
                .containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    void noErrorShowsThePassword() {
        String secret = LocalPostgres.PASSWORD;
        List<String> mistakes = List.of(
                url + "x",
                url + "%",
                url.replace("&", ";"),
                url.replace("?", "&"),
                url.replace("?", "x?"),
                url.replace("//", "//test:" + secret + "@"),
                url.replace("jdbc:", ""));
        for (String mistake : mistakes) {
            StringWriter trace = new StringWriter();
            catchThrowable(() -> Location.ofUrl(mistake).open(Access.SERVE)).printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString()).contains("URL").doesNotContain(secret);
        }
        assertThat(location.toString()).doesNotContain(secret);
    }
}
