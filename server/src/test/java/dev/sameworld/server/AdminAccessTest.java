package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.client.Client;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AdminAccessTest extends AdminFixture {
    @BeforeEach
    void startServer() {
        serve(Keep.GAME);
    }

    @Test
    void apiNeedsTheTokenOrTheLinksKeyAndProbesNeedNeither() throws IOException {
        String key = server.inspector().orElseThrow().getFragment().replace("key=", "");

        assertThat(ask("GET /api/rooms", "127.0.0.1"))
                .startsWith("HTTP/1.1 401")
                .containsIgnoringCase("www-authenticate: Bearer");
        assertThat(ask("GET /api/nothing", "127.0.0.1")).startsWith("HTTP/1.1 401");
        assertThat(ask("GET /api/rooms?token=" + token(), "127.0.0.1")).startsWith("HTTP/1.1 401");
        assertThat(ask("GET /api/rooms", "127.0.0.1", bearer(token() + "x"))).startsWith("HTTP/1.1 401");
        assertThat(ask("GET /%61pi/rooms", "127.0.0.1")).startsWith("HTTP/1.1 404");
        assertThat(ask("GET /api/rooms", "localhost:9", bearer(token()))).startsWith("HTTP/1.1 200");
        assertThat(ask("GET /api/rooms", "[::1]:9", bearer(key))).startsWith("HTTP/1.1 200");
        assertThat(key).isNotEqualTo(token());
        for (String path : List.of("/health", "/ready", "/")) {
            assertThat(ask("GET " + path, "127.0.0.1"))
                    .startsWith("HTTP/1.1 200")
                    .contains("referrer-policy: no-referrer", "frame-ancestors 'none'");
        }
    }

    @Test
    void pageFromElsewhereIsRefusedEvenWithTheToken() throws IOException {
        String token = bearer(token());

        assertThat(List.of(
                        ask("POST /api/drain", "127.0.0.1:9", token, "Origin: http://127.0.0.1:8"),
                        ask("POST /api/drain", "127.0.0.1:9", token, "Origin: null"),
                        ask("POST /api/drain", "127.0.0.1:9", token, "Sec-Fetch-Site: cross-site"),
                        ask("OPTIONS /api/drain", "127.0.0.1:9", "Origin: https://elsewhere.example"),
                        ask("POST /api/drain", "rebound.example:9", token, "Origin: http://rebound.example:9"),
                        ask("GET /metrics", "127.0.0.1.rebound.example")))
                .allSatisfy(
                        answer -> assertThat(answer).startsWith("HTTP/1.1 403").doesNotContain("access-control-"));
        assertThat(get("/api/status").get("state").asText()).isEqualTo("serving");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void tokenIsItsOwnersAloneAndOutlastsARestartUnlikeTheLink() throws IOException {
        String token = token();
        String key = server.inspector().orElseThrow().getFragment();
        assertThat(Files.getPosixFilePermissions(data.resolve(".admin-token")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));

        server.close();
        assertThat(data.resolve(".admin-address")).doesNotExist();
        Files.writeString(data.resolve(".admin-token"), token + "\r\n", StandardCharsets.UTF_16);
        serve(Keep.GAME);

        assertThat(ask("GET /api/rooms", "localhost", bearer(token))).startsWith("HTTP/1.1 200");
        assertThat(ask("GET /api/rooms", "localhost", bearer(key.replace("key=", ""))))
                .startsWith("HTTP/1.1 401");
    }

    @Test
    void emptyTokenStopsTheStartAndLetsGoOfTheStore() throws IOException {
        server.close();
        Files.writeString(data.resolve(".admin-token"), "\n");

        assertThatThrownBy(() -> serve(Keep.GAME)).hasMessageContaining(".admin-token does not hold an admin token");

        Files.delete(data.resolve(".admin-token"));
        serve(Keep.GAME);
        assertThat(get("/api/rooms")).isEmpty();
    }

    @Test
    void mistakesAreNamed() {
        Client ann = enter("ann");

        call("GET", "/api/rooms/keep/attic", "").isError(404, "no room keep/attic is open");
        call("GET", "/api/drain", "").isError(405, "takes POST");
        post(LOBBY + "/players/7/kick", "").isError(404, "player 7 is not in keep/lobby");
        post(LOBBY + "/players/ann/kick", "").isError(400, "'ann' is not the id of a player");
        post(at(ann) + "/kick", "{'raeson': 'x'}").isError(400, "body.raeson is not expected");
        post(at(ann) + "/kick", "reason=x").isError(400, "the body is not JSON");
        post("/api/drain", "{'seconds': -1}").isError(400, "body.seconds is -1");
        call("PUT", "/api/bans/address:nowhere", "").isError(400, "not an IP address");
        call("GET", LOBBY + "/map?area=0,0,NaN,1", "").isError(400, "LEFT,TOP,RIGHT,BOTTOM");
        assertThat(ann.await(ann.send(new Keep.Earn(1)))).isEqualTo(1);
    }

    private static String bearer(String secret) {
        return "Authorization: Bearer " + secret;
    }

    /** The JDK's client will not send another Host. */
    private String ask(String line, String host, String... headers) throws IOException {
        try (Socket socket = new Socket(admin().getHost(), admin().getPort())) {
            String more = Arrays.stream(headers).map(header -> header + "\r\n").collect(Collectors.joining());
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n" + more + "\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
