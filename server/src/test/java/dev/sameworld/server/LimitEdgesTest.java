package dev.sameworld.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each default that a socket can reach, at its figure and one past it, in a heap of 256 MB. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitEdgesTest {
    @TempDir
    static Path folder;

    private static SmallHeap server;
    private static Bystander bystander;

    interface Sending {
        void send(RawPlayer player, int size);
    }

    @BeforeAll
    static void start() throws IOException {
        server = SmallHeap.plain(folder, "Serial");
        bystander = new Bystander(server.join("lobby"));
    }

    @AfterAll
    static void stop() {
        server.close();
        bystander.close();
    }

    private static Arguments edge(String what, int most, String pastIt, Sending sending) {
        return Arguments.argumentSet(what, most, pastIt, sending);
    }

    static Stream<Arguments> edges() {
        return Stream.of(
                edge(
                        "a message",
                        16_448,
                        "too-large: a message has more than 16448 bytes",
                        (player, bytes) -> player.send(haul(player, bytes))),
                edge(
                        "a message in fragments",
                        16_448,
                        "too-large: a message has more than 16448 bytes",
                        (player, bytes) -> player.sendInFragments(haul(player, bytes))),
                edge(
                        "a command",
                        2 << 20,
                        "too-large: .*\\(maxCommandBytes is 2097152\\)",
                        (player, bytes) -> RawPlayer.parts(haul(player, bytes)).forEach(player::send)),
                edge(
                        "a string",
                        4096,
                        "too-large: .*limit of 4096",
                        (player, length) -> player.send(player.command(Fort.Say.class)
                                .text("\u00e9".repeat(length))
                                .toBytes())),
                edge(
                        "bytes",
                        1 << 20,
                        "too-large: .*limit of 1048576",
                        (player, length) -> sendInParts(
                                player,
                                player.command(Fort.Haul.class)
                                        .uint(0)
                                        .uint(length)
                                        .raw(new byte[length]))),
                edge(
                        "a list",
                        65_536,
                        "too-large: .*limit of 65536",
                        (player, items) -> sendInParts(
                                player,
                                player.command(Fort.Count.class).uint(items).raw(new byte[items]))),
                // The plan, its field and its rows are five values, and each cell is an item, a record and a field.
                edge(
                        "nested values",
                        (524_288 - 5) / 3,
                        "too-large: .*524288 items.*maxCommandBytes",
                        (player, cells) -> RawPlayer.parts(player.plan(cells)).forEach(player::send)),
                edge("commands with no result", 128, "too-fast: .*\\(maxPendingCommands is 128\\)", (player, count) -> {
                    BitWriter window = new BitWriter();
                    IntStream.range(0, count)
                            .forEach(i ->
                                    window.raw(player.command(Fort.Knock.class).toBytes()));
                    player.send(window.toBytes());
                }),
                edge(
                        "writes in a proposal",
                        1 << 17,
                        "too-large: .*limit of 131072",
                        (player, groups) -> sendInParts(
                                player, Section.PROPOSAL.start().uint(groups).raw(new byte[3 * groups]))));
    }

    private static void sendInParts(RawPlayer player, BitWriter section) {
        RawPlayer.parts(section.toBytes()).forEach(player::send);
    }

    /** A command of exactly so many bytes. */
    private static byte[] haul(RawPlayer player, int bytes) {
        BitWriter haul = player.command(Fort.Haul.class);
        int first = bytes / 2;
        haul.uint(first).raw(new byte[first]);
        int second = bytes - haul.byteLength() - new BitWriter().uint(first).byteLength();
        byte[] section = haul.uint(second).raw(new byte[second]).toBytes();
        assertThat(section).hasSize(bytes);
        return section;
    }

    @ParameterizedTest
    @MethodSource("edges")
    void sizeIsTakenUpToItsLimit(int most, String pastIt, Sending sending) throws Exception {
        try (Crowd crowd = new Crowd(server)) {
            List<RawPlayer> players = crowd.join(2);
            sending.send(players.get(0), most);
            sending.send(players.get(1), most + 1);

            assertThat(crowd.leave())
                    .satisfiesExactly(
                            under -> assertThat(under).startsWith("left"),
                            over -> assertThat(over).matches(pastIt));
        }
        bystander.assertPlaysOn();
    }

    @Test
    void requestIsTakenUpToItsLimits() throws IOException {
        IntFunction<String> line = bytes -> "GET /health?" + "a".repeat(bytes - 21) + " HTTP/1.1\r\n\r\n";
        IntFunction<String> header = bytes -> "GET /health HTTP/1.1\r\na: " + "b".repeat(bytes - 3) + "\r\n\r\n";
        IntFunction<String> body =
                bytes -> RawSocket.request("GET", "/health", "Content-Length: " + bytes + "\r\n") + "a".repeat(bytes);

        assertThat(answerTo(line.apply(4096))).isEqualTo("200 ok");
        assertThat(answerTo(line.apply(4097))).matches("414 .* 4096 bytes");
        assertThat(answerTo(header.apply(16_384))).isEqualTo("200 ok");
        assertThat(answerTo(header.apply(16_385))).matches("431 .* 16384 bytes");
        assertThat(answerTo(body.apply(0))).isEqualTo("200 ok");
        assertThat(answerTo(body.apply(1))).isEqualTo("413 a request may have no body");
    }

    private static String answerTo(String request) throws IOException {
        try (RawSocket socket = server.connect()) {
            socket.write(request);
            RawSocket.Response response = socket.response();
            return response.status() + " " + response.body().strip();
        }
    }

    @Test
    void roomTakesItsCapacity() throws IOException {
        try (Crowd crowd = new Crowd(server)) {
            assertThat(crowd.ask(257, Fort.GAME, i -> "hall"))
                    .containsExactly("full: the room is full (capacity is 256)");
        }
    }

    @Test
    void roomsNameIsTakenUpToItsLimit() throws IOException {
        try (Crowd crowd = new Crowd(server)) {
            assertThat(crowd.ask(2, Fort.GAME, i -> "a".repeat(128 + i)))
                    .singleElement()
                    .asString()
                    .matches("not-found: .*128.*");
        }
    }

    @Test
    @Tag("long")
    void serverTakesItsConnections() throws Exception {
        fill(10_000, "503 the server is full (maxConnections is 10000)");
    }

    @Test
    @Tag("long")
    void addressTakesItsConnections() throws Exception {
        fill(
                2500,
                "429 too many connections from your network; try again in a minute (maxConnectionsPerAddress is 2500)",
                "--unlimited-addresses=[]");
    }

    private static void fill(int most, String pastIt, String... flags) throws Exception {
        String[] patient = Stream.concat(Stream.of(flags), Stream.of("--limits-handshake-timeout-seconds=600"))
                .toArray(String[]::new);
        try (SmallHeap own = SmallHeap.plain(folder, "Serial", patient);
                Bystander first = new Bystander(own.join("lobby"));
                Crowd crowd = new Crowd(own)) {
            for (int open = 1; open < most; open++) {
                assertThat(crowd.add(own.connect()).get("/none").status()).isEqualTo(404);
            }
            RawSocket.Response refusal = crowd.add(own.connect()).get("/none");

            assertThat(refusal.status() + " " + refusal.body().strip()).isEqualTo(pastIt);
            first.assertPlaysOn();
        }
    }

    @Test
    @Tag("long")
    void serverTakesItsRooms() throws Exception {
        try (SmallHeap own = SmallHeap.plain(folder, "Serial");
                Bystander first = new Bystander(own.join("lobby"));
                Crowd crowd = new Crowd(own)) {
            List<String> refusals = new ArrayList<>();
            for (int batch = 0; batch < 20; batch++) {
                String row = batch + "-";
                refusals.addAll(crowd.ask(500, Fort.SHEDS, i -> row + i));
                crowd.leave();
            }

            assertThat(refusals).containsExactly("full: the server can hold no more rooms (maxRooms is 10000)");
            first.assertPlaysOn();
        }
    }
}
