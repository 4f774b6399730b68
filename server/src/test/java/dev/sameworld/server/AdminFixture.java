package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.RoomHandle;
import dev.sameworld.client.Client;
import dev.sameworld.client.Joining;
import dev.sameworld.server.internal.admin.AdminFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.io.TempDir;

/** Starts a server with an admin port, and calls it as an operator would. */
abstract class AdminFixture extends LoopbackFixture {
    static final String LOBBY = "/api/rooms/keep/lobby";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(int status, String text) {
        JsonNode json() {
            assertThat(status).as(text).isEqualTo(200);
            try {
                return JSON.readTree(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void isError(int expected, String words) {
            assertThat(text).contains(words);
            assertThat(status).isEqualTo(expected);
        }
    }

    @TempDir
    Path data;

    Server server;
    Game game;

    void serve(Game served) {
        serve(served, builder -> builder);
    }

    void serve(Game served, UnaryOperator<ServerBuilder> options) {
        game = served;
        server = start(options.apply(Server.of(served).data(data).adminPort(0)));
    }

    Joining joining(String name, String room) {
        return Client.joining(game, server.url(game, room)).credential(name.repeat(20));
    }

    Client enter(String name) {
        return enter(name, "lobby");
    }

    Client enter(String name, String room) {
        return joinOnce(joining(name, room));
    }

    RoomHandle room(String name) {
        return server.room(game, name).orElseThrow();
    }

    static String at(Client client) {
        return LOBBY + "/players/" + client.player().id();
    }

    URI admin() {
        return server.inspector().orElseThrow().resolve("/");
    }

    String token() {
        return AdminFiles.readToken(data.resolve(".admin-token"));
    }

    JsonNode get(String path) {
        return call("GET", path, "").json();
    }

    Answer post(String path, String body) {
        return call("POST", path, body);
    }

    /** The body is JSON with single quotes. */
    Answer call(String method, String path, String body) {
        return callLater(method, path, body).join();
    }

    CompletableFuture<Answer> callLater(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(admin().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                .header("Authorization", "Bearer " + token())
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> new Answer(response.statusCode(), response.body()));
    }

    static void assertEnds(Client client, Disconnected.Reason reason, String words) {
        assertThat(awaitEnd(client)).isEqualTo(reason);
        assertThat(client.disconnection().orElseThrow()).hasMessageContaining(words);
    }
}
