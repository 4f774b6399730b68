package dev.sameworld.server;

import static dev.sameworld.server.RawSocket.KEY;
import static dev.sameworld.server.RawSocket.UPGRADE;
import static dev.sameworld.server.RawSocket.request;
import static dev.sameworld.server.Yard.GAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Limits;
import dev.sameworld.client.Client;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("edges")
class HttpBoundsTest extends LoopbackFixture {
    private static final Limits IMPATIENT = Limits.DEFAULT.withHandshakeTimeout(Duration.ofMillis(500));

    static List<Arguments> badRequests() {
        String version = "Sec-WebSocket-Version: 13\r\n";
        return List.of(
                argumentSet("long URL", request("GET", "/" + "a".repeat(5000), ""), 414),
                argumentSet("large headers", request("GET", "/", "A: b\r\n".repeat(10_000)), 431),
                argumentSet("not HTTP", "hello\r\n\r\n", 400),
                argumentSet("no path", request("GET", "*", ""), 400),
                argumentSet("bad escape", request("GET", "/%zz", ""), 400),
                argumentSet("bad length", request("GET", "/", "Content-Length: many\r\n"), 400),
                argumentSet("POST", request("POST", "/health", ""), 405),
                argumentSet("body", request("GET", "/health", "Content-Length: 9999999999\r\n"), 413),
                argumentSet("chunks", request("GET", "/health", "Transfer-Encoding: chunked\r\n"), 413),
                argumentSet("old WebSocket", request("GET", "/yard/lobby", UPGRADE + KEY), 426),
                argumentSet("no key", request("GET", "/yard/lobby", UPGRADE + version), 400),
                argumentSet("HEAD upgrade", request("HEAD", "/yard/lobby", UPGRADE + KEY + version), 400));
    }

    @ParameterizedTest
    @MethodSource("badRequests")
    void badRequestIsTheConnectionsLast(String request, int status) throws IOException {
        Server server = start(GAME);
        Client bystander = join(server);
        RawSocket raw = connect(server);

        raw.write(request + request("GET", "/health", ""));

        assertThat(raw.response().status()).isEqualTo(status);
        assertThat(raw.drain()).isZero();
        assertRoomGoesOn(bystander);
    }

    @Test
    void connectionServesAThousandRequests() throws IOException {
        RawSocket raw = connect(start(GAME));

        for (int i = 1; i < 1000; i++) {
            assertThat(raw.get("/health").status()).isEqualTo(200);
        }

        assertThat(raw.get("/health").headers()).containsEntry("connection", "close");
        assertThat(raw.drain()).isZero();
    }

    @Test
    void pipelinedRequestsAreNotQueued() throws IOException {
        RawSocket raw = connect(start(GAME));

        raw.write(request("GET", "/sameworld/index.js", "").repeat(500));

        assertThat(raw.response().body()).contains("export");
        assertThat(raw.drain()).isZero();
    }

    @Test
    void requestThatTricklesInIsCutOff() throws IOException {
        RawSocket raw = connect(start(IMPATIENT));

        assertThatIOException().isThrownBy(() -> {
            while (true) {
                raw.write("\r\n");
                pause();
            }
        });
    }

    @Test
    void idleSocketsAreClosedAndPlayersAreNot() throws Exception {
        Server server = start(IMPATIENT);
        Client player = joinOnceThereIsRoom(server, GAME);
        RawSocket silent = connect(server);
        RawSocket served = inTime(() -> connect(server), socket -> socket.get("/health"));
        RawSocket upgraded = inTime(() -> connect(server), socket -> socket.upgrade(GAME));

        assertThat(silent.drain()).isZero();
        assertThat(served.drain()).isZero();
        assertThat(upgraded.closeReason()).isEqualTo(Reason.TIMED_OUT);
        assertRoomGoesOn(player);
    }

    @Test
    void socketsThatNeverUpgradeCountAgainstMaxConnections() throws IOException {
        Server server = start(Limits.DEFAULT.withMaxConnections(2));
        Client player = join(server);
        RawSocket idle = connect(server);
        idle.get("/health");

        assertJoinFails(server, Reason.FULL);
        assertThat(connect(server).get("/sameworld/index.js").status()).isEqualTo(503);
        assertThat(connect(server).get("/health").status()).isEqualTo(200);
        assertRoomGoesOn(player);

        idle.close();
        assertRoomGoesOn(joinOnceThereIsRoom(server, GAME));
    }

    @Test
    void onlySoManySocketsWaitToBeTurnedAway() throws IOException {
        Server server = start(Limits.DEFAULT.withMaxConnections(1).withHandshakeTimeout(Duration.ofHours(1)));
        Client player = join(server);
        for (int i = 0; i < 64; i++) {
            connect(server).get("/health");
        }

        assertThat(connect(server).drain()).isZero();
        assertRoomGoesOn(player);
    }
}
