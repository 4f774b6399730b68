package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.RoomHandle;
import dev.sameworld.server.Server;
import dev.sameworld.server.ServerBuilder;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real server on a free port, for each test to connect to. */
@Timeout(60)
abstract class ServedWorkshop {
    final Workshop workshop = new Workshop();
    Server server;
    RoomHandle room;
    String url;

    @TempDir
    Path state;

    @BeforeEach
    void startServer() {
        server = serving().port(0).start();
        room = server.open(workshop.game, "bench");
        url = server.url(workshop.game, "bench");
    }

    /** It saves nothing, as a store costs more to open than most tests do to run. */
    ServerBuilder serving() {
        return Server.of(workshop.game);
    }

    @AfterEach
    void stopServer() {
        workshop.gate.release();
        server.close();
    }

    /** The command does not wait for the room to hear that it has gone. */
    void awaitEveryoneGone() {
        while (room.submit(tx -> tx.players().stream().anyMatch(tx::connected)).join()) {
            assertThat(Thread.currentThread().isInterrupted()).as("timed out").isFalse();
        }
    }

    Run send(String... lines) {
        return connect(Run.lines(lines), "--json");
    }

    Run connect(InputStream in, String... options) {
        return Run.of(
                in,
                Map.of("XDG_STATE_HOME", state.toString()),
                Stream.concat(Stream.of("connect", url), Stream.of(options)).toArray(String[]::new));
    }
}
