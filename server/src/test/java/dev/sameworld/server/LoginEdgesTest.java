package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.message.ListRequest;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a peer may ask for before it has a seat. Our clients check some of it first, so these are raw ones. */
@Tag("edges")
class LoginEdgesTest extends LoopbackFixture {
    record Luggage(Bytes content) {}

    private static final Game GAME =
            Game.named("door").joinOptions(Luggage.class).build();
    private static final String SMILE = "\uD83D\uDE42";

    private static Arguments edge(String what, int most, Section answer, IntFunction<byte[]> request) {
        return Arguments.argumentSet(what, most, answer, request);
    }

    static Stream<Arguments> edges() {
        return Stream.of(
                edge("a credential", 8192, Section.WELCOME, length -> join("\u00e9".repeat(length))),
                edge("a join with options", 16_448, Section.WELCOME, LoginEdgesTest::joinOfSize),
                edge(
                        "a filter",
                        32,
                        Section.ROOMS,
                        count -> list(IntStream.range(0, count)
                                .boxed()
                                .collect(Collectors.toMap(String::valueOf, key -> "")))),
                edge("its key", 64, Section.ROOMS, length -> list(Map.of(SMILE.repeat(length), ""))),
                edge("its value", 1024, Section.ROOMS, length -> list(Map.of("key", SMILE.repeat(length)))));
    }

    private static byte[] join(String credential) {
        return Join.of(credential).encode(GameDefinition.of(GAME).schema());
    }

    private static byte[] joinOfSize(int bytes) {
        BitWriter join = Section.JOIN
                .start()
                .text("")
                .octet(0)
                .text("")
                .uint(0)
                .flag(false)
                .flag(true);
        // Their length takes three bytes.
        byte[] section = join.blob(new byte[bytes - join.byteLength() - 3]).toBytes();
        assertThat(section).hasSize(bytes);
        return section;
    }

    private static byte[] list(Map<String, String> filter) {
        return new ListRequest("", filter).encode();
    }

    private BitReader answerTo(Server server, String room, byte[] request) throws IOException {
        RawSocket socket = connect(server);
        socket.upgrade(GAME, room);
        socket.send(RawSocket.hello());
        assertThat(socket.nextSection()).isEqualTo(Section.SCHEMA);
        socket.send(request);
        return new BitReader(socket.frame().payload());
    }

    private static Disconnected.Reason reasonIn(BitReader answer) {
        assertThat(Section.read(answer)).isEqualTo(Section.CLOSE);
        return Close.read(answer).reason();
    }

    @ParameterizedTest
    @MethodSource("edges")
    void requestIsTakenUpToItsLimit(int most, Section answer, IntFunction<byte[]> request) throws IOException {
        Server server = start(GAME);
        String room = answer == Section.WELCOME ? "lobby" : "";

        assertThat(Section.read(answerTo(server, room, request.apply(most)))).isEqualTo(answer);
        assertThat(reasonIn(answerTo(server, room, request.apply(most + 1)))).isEqualTo(Disconnected.Reason.TOO_LARGE);
    }

    /** Load can make the server late and never early, so a late one has another try. */
    @Test
    @Tag("long")
    void siteOfPublishedKeysMayBeSilentUpToItsLimit() throws IOException {
        // The system accepts for it, and nothing ever answers.
        ServerSocket site = closeLater(new ServerSocket(0, 50, InetAddress.getLoopbackAddress()));
        URI keys = URI.create("http://127.0.0.1:" + site.getLocalPort() + "/keys.json");
        String token = Stream.of("{\"alg\":\"ES256\"}", "{}", "signature")
                .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                .collect(Collectors.joining("."));
        // The first try also loads classes, which could hide a wait that is too short.
        for (int timely = 0; timely < 2; ) {
            Server server = start(
                    Server.of(GAME).authenticator(Jwt.of("issuer", "audience").jwks(keys)));
            long before = System.nanoTime();
            assertThat(reasonIn(answerTo(server, "lobby", join(token)))).isEqualTo(Disconnected.Reason.UNAVAILABLE);
            Duration taken = Duration.ofNanos(System.nanoTime() - before);
            assertThat(taken).isGreaterThan(Duration.ofSeconds(3));
            timely += taken.toMillis() < 3300 ? 1 : 0;
        }
    }
}
