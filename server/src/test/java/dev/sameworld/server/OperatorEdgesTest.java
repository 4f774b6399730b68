package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.MaxLength;
import dev.sameworld.client.Client;
import dev.sameworld.server.internal.config.TextFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** The limits of the admin port and of an operator's files, at each figure and one past it. */
@Tag("edges")
class OperatorEdgesTest extends AdminFixture {
    record Essay(@MaxLength(20_000) String text) {}

    private static DynamicTest edge(String what, int most, String pastIt, ThrowingConsumer<Integer> attempt) {
        return DynamicTest.dynamicTest(what, () -> {
            attempt.accept(most);
            assertThatThrownBy(() -> attempt.accept(most + 1)).as(what).hasMessageContaining(pastIt);
        });
    }

    @TestFactory
    Stream<DynamicTest> adminPort() {
        serve(Keep.GAME.toBuilder().component(Essay.class).build());
        Client ann = enter("ann");
        String link = at(ann) + "/link";
        return Stream.of(
                edge(
                        "what a ban names",
                        1024,
                        "a ban's subject",
                        length -> call("PUT", "/api/bans/" + "a".repeat(length), "")
                                .json()),
                edge(
                        "a delay",
                        5000,
                        "delayMillis",
                        millis -> call("PUT", link, "{'delayMillis': " + millis + "}")
                                .json()),
                edge(
                        "jitter",
                        5000,
                        "jitterMillis",
                        millis -> call("PUT", link, "{'jitterMillis': " + millis + "}")
                                .json()),
                edge("a body", 1 << 20, "413", bytes -> {
                    try (RawSocket socket = new RawSocket(admin().getPort())) {
                        socket.write("PUT /api/bans/eve HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token()
                                + "\r\nExpect: 100-continue\r\nContent-Length: " + bytes + "\r\n\r\n");
                        assertThat(socket.head().status()).isEqualTo(100);
                        socket.write("{}" + " ".repeat(bytes - 2));
                        assertThat(socket.response().status()).isEqualTo(200);
                    }
                }),
                edge("a value that is shown", 16_384, "beginning", length -> {
                    Essay essay = new Essay("a".repeat(length - "{'text':''}".length()));
                    long id = room("lobby").submit(tx -> tx.spawn(essay)).join().id();
                    assertThat(get(LOBBY + "/entities/" + id).toString()).doesNotContain("beginning");
                }));
    }

    @Test
    void adminPortTakesItsSockets() throws IOException {
        serve(Keep.GAME);
        String request = "GET /api HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token() + "\r\n\r\n";
        List<RawSocket> sockets = new ArrayList<>();
        while (sockets.size() < 257) {
            sockets.add(closeLater(new RawSocket(admin().getPort())));
        }
        List<RawSocket.Response> responses = new ArrayList<>();
        for (RawSocket socket : sockets) {
            socket.write(request);
            responses.add(socket.response());
        }

        assertThat(responses)
                .allMatch(response -> response.status() == 200)
                .filteredOn(response -> "close".equals(response.headers().get("connection")))
                .hasSize(1);
    }

    private static void declare(String members) throws IOException {
        String json = ("{'name': 'a', " + members + "}").replace('\'', '"');
        SchemaFile.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    private static String several(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    private static void declareFields(String fields) throws IOException {
        declare("'events': {'E': {'fields': {" + fields + "}}}");
    }

    private static String choice(int constants) {
        return "{'type': 'enum', 'constants': [" + several(constants, i -> "'C" + i + "'") + "]}";
    }

    @TestFactory
    Stream<DynamicTest> files() {
        return Stream.of(
                edge(
                        "a config, secret or PEM file",
                        256 << 10,
                        "over 256 KiB",
                        bytes -> TextFile.read(Files.writeString(data.resolve("file"), "a".repeat(bytes)))),
                edge("fields", 4096, "4096", count -> declareFields(several(count, i -> "'f" + i + "': 'int'"))),
                edge("constants", 4096, "4096", count -> declareFields("'f': " + choice(count))),
                edge(
                        "types of one sort",
                        4096,
                        "4096",
                        count -> declare("'events': {" + several(count, i -> "'E" + i + "': {}") + "}")),
                edge("a field's name", 256, "256", length -> declareFields("'" + "f".repeat(length) + "': 'int'")),
                edge(
                        "a type's name",
                        128,
                        "cannot name a type",
                        length -> declare("'events': {'" + "E".repeat(length) + "': {}}")),
                edge(
                        "uses of named types",
                        100_000,
                        "past 100000 fields",
                        parts -> declare("'types': {'T': " + choice(1000) + ", 'Rest': " + choice(parts - 99_000)
                                + "}, 'events': {'E': {'fields': {'rest': 'Rest', "
                                + several(99, i -> "'f" + i + "': 'T'") + "}}}")));
    }
}
