package dev.sameworld.cli;

import dev.sameworld.RoomHandle;
import dev.sameworld.server.Server;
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
    void startServer(@TempDir Path saves) {
        server = Server.of(workshop.game.toBuilder().saved().build())
                .port(0)
                .data(saves)
                .start();
        room = server.open(workshop.game, "bench");
        url = server.url(workshop.game, "bench");
    }

    @AfterEach
    void stopServer() {
        workshop.gate.release();
        server.close();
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
