package dev.sameworld.server.internal.isle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("edges")
class RoomsTest {
    private static final Settings SMALL = new Settings(2, true);

    private long nowNanos;
    private Rooms rooms = new Rooms(Dialect.HEADER_14, 100, () -> nowNanos);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"maxPlayers":8,"isPublic":false}        | 8  | false
            {"isPublic":false,"other":[1]}           | 5  | false
            {"maxPlayers":-3}                        | 2  | true
            {"maxPlayers":64}                        | 64 | true
            {"maxPlayers":65}                        | 64 | true
            {"maxPlayers":4294967299}                | 64 | true
            {"maxPlayers":1e30}                      | 64 | true
            {"maxPlayers":7.5}                       | 7  | true
            {"maxPlayers":"9","isPublic":"false"}    | 5  | true
            {"maxPlayers":null}                      | 5  | true
            {"maxPlayers":9                          | 5  | true
            {"maxPlayers":9} and more                | 5  | true
            {maxPlayers:9}                           | 5  | true
            [["maxPlayers",9]]                       | 5  | true
            null                                     | 5  | true
            ''                                       | 5  | true
            """)
    void bodyChangesWhatItNamesSoundly(String body, int maxPlayers, boolean isPublic) {
        assertThat(Settings.change(body).apply(Settings.DEFAULT)).isEqualTo(new Settings(maxPlayers, isPublic));
    }

    @Test
    void deepJsonChangesNothing() {
        assertThat(Settings.change("{\"a\":" + "[".repeat(4090)).apply(SMALL)).isEqualTo(SMALL);
    }

    @Test
    void listHasFivePublicRoomsFullestThenNewest() throws Exception {
        for (String name : List.of("a", "b", "c", "d", "e", "f", "secret", "b", "secret", "secret")) {
            rooms.reserve(name);
        }
        rooms.configure("secret", old -> new Settings(5, false));
        rooms.configure("empty", old -> old);

        assertThat(rooms.listed()).map(Rooms.Status::name).containsExactly("b", "f", "e", "d", "c");
    }

    @Test
    void roomThatNobodyJoinsIsUnlistedAndThenForgotten() throws Exception {
        rooms.status("asked about");
        rooms.configure("a", old -> SMALL);

        pass(Duration.ofMinutes(5).minusNanos(1));
        assertThat(rooms.listed()).containsExactly(new Rooms.Status("a", 0, SMALL));
        pass(Duration.ofNanos(1));
        assertThat(rooms.listed()).isEmpty();
        assertThat(rooms.status("a").settings()).isEqualTo(SMALL);
        pass(Duration.ofDays(1));
        assertThat(rooms.status("a").settings()).isEqualTo(Settings.DEFAULT);
    }

    @Test
    void roomLivesForAsLongAsAnyoneIsInItAndThenSome() throws Exception {
        rooms.configure("a", old -> SMALL);
        Rooms.Seat first = rooms.reserve("a");
        pass(Duration.ofDays(1));
        assertThat(rooms.listed()).containsExactly(new Rooms.Status("a", 1, SMALL));

        first.release();
        pass(Duration.ofDays(1).minusNanos(1));
        Rooms.Seat second = rooms.reserve("a");
        assertThat(second.router).isSameAs(first.router);

        second.release();
        pass(Duration.ofDays(1));
        assertThat(rooms.reserve("a").router).isNotSameAs(first.router);
    }

    @Test
    void atTheLimitTheLongestEmptyRoomMakesWayAndNoOther() throws Exception {
        rooms = new Rooms(Dialect.HEADER_14, 3, () -> nowNanos);
        rooms.reserve("played");
        for (String name : List.of("renewed", "stale", "renewed")) {
            rooms.configure(name, old -> SMALL);
        }

        rooms.reserve("new");
        assertThat(rooms.listed()).map(Rooms.Status::name).containsExactly("new", "played", "renewed");

        rooms.reserve("renewed");
        assertThatExceptionOfType(Rooms.Full.class).isThrownBy(() -> rooms.reserve("fourth"));
        assertThatExceptionOfType(Rooms.Full.class).isThrownBy(() -> rooms.configure("fourth", old -> old));
    }

    @Test
    void loweredCapRemovesNobodyAndAdmitsNobody() throws Exception {
        for (int i = 0; i < 3; i++) {
            rooms.reserve("a");
        }

        rooms.configure("a", old -> SMALL);

        assertThatExceptionOfType(Rooms.Full.class).isThrownBy(() -> rooms.reserve("a"));
        assertThat(rooms.status("a").players()).isEqualTo(3);
    }

    @Test
    void highestCapSeatsJustThatMany() throws Exception {
        rooms.configure("a", Settings.change("{\"maxPlayers\":65}"));
        for (int i = 0; i < 64; i++) {
            rooms.reserve("a");
        }

        assertThatExceptionOfType(Rooms.Full.class).isThrownBy(() -> rooms.reserve("a"));
    }

    @Test
    void nineByteRoomsHaveNoCap() throws Exception {
        rooms = new Rooms(Dialect.HEADER_9, 1, () -> nowNanos);
        for (int i = 0; i < 100; i++) {
            rooms.reserve("a");
        }

        assertThat(rooms.status("a").players()).isEqualTo(100);
    }

    private void pass(Duration time) {
        nowNanos += time.toNanos();
        rooms.sweep();
    }
}
