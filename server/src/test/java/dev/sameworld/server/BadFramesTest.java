package dev.sameworld.server;

import static dev.sameworld.internal.wire.Protocol.MAX_CLIENT_MESSAGE_BYTES;
import static dev.sameworld.server.RawSocket.BINARY;
import static dev.sameworld.server.RawSocket.CLOSE;
import static dev.sameworld.server.RawSocket.CONTINUATION;
import static dev.sameworld.server.RawSocket.FINAL;
import static dev.sameworld.server.RawSocket.PING;
import static dev.sameworld.server.RawSocket.PONG;
import static dev.sameworld.server.RawSocket.TEXT;
import static dev.sameworld.server.Yard.GAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected.Reason;
import dev.sameworld.Limits;
import dev.sameworld.client.Client;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFramesTest extends LoopbackFixture {
    private Client bystander;
    private RawSocket raw;

    @BeforeEach
    void openARoom() throws IOException {
        Server server = start(Limits.DEFAULT.withInboundMessagesPerSecond(100));
        bystander = join(server);
        raw = connect(server);
    }

    @ParameterizedTest
    @CsvSource({
        "one byte too long,       82fe4041,             TOO_LARGE",
        "a terabyte,              82ff0000010000000000, TOO_LARGE",
        "a negative length,       82ff8000000000000000, MALFORMED",
        "no mask,                 820100,               MALFORMED",
        "compressed,              c28000000000,         MALFORMED",
        "an unknown opcode,       838000000000,         MALFORMED",
        "continuation of nothing, 808000000000,         MALFORMED",
        "a ping in fragments,     098000000000,         MALFORMED",
        "an unknown section,      8281000000007f,       MALFORMED"
    })
    void badFrameIsRefusedWithoutWaitingForItsContent(String what, String hex, Reason reason) throws IOException {
        raw.join(GAME);

        raw.write(HexFormat.of().parseHex(hex));

        assertOnlyTheSenderIsDropped(reason);
    }

    @Test
    void textIsMalformed() throws IOException {
        raw.join(GAME);

        raw.send(FINAL | TEXT, new byte[] {'h', 'i'});

        assertOnlyTheSenderIsDropped(Reason.MALFORMED);
    }

    @Test
    void reasonReachesAPeerThatIsStillSending() throws IOException {
        raw.join(GAME);

        raw.send(new byte[16 << 20]);

        assertOnlyTheSenderIsDropped(Reason.TOO_LARGE);
    }

    @Test
    void fragmentsAreRefusedWithoutWaitingForTheLast() throws IOException {
        raw.join(GAME);

        raw.send(BINARY, new byte[MAX_CLIENT_MESSAGE_BYTES]);
        raw.send(CONTINUATION, new byte[1]);

        assertOnlyTheSenderIsDropped(Reason.TOO_LARGE);
    }

    @ParameterizedTest
    @ValueSource(ints = {FINAL | PING, FINAL | PONG, CONTINUATION})
    void floodOfEmptyFramesIsTooFast(int firstByte) throws IOException {
        raw.join(GAME);

        raw.send(BINARY, new byte[0]);
        for (int i = 0; i < 2000; i++) {
            raw.send(firstByte, new byte[0]);
        }

        assertOnlyTheSenderIsDropped(Reason.TOO_FAST);
    }

    @Test
    void floodOfMessagesIsTooFast() throws IOException {
        raw.join(GAME);

        for (int i = 0; i < 2000; i++) {
            raw.send(Section.PING.start().uint(i).toBytes());
        }

        assertOnlyTheSenderIsDropped(Reason.TOO_FAST);
    }

    @Test
    void messageInFragmentsWithAPingBetweenIsFine() throws IOException {
        byte[] hello = RawSocket.hello();
        assertThat(raw.upgrade(GAME).headers()).doesNotContainKey("sec-websocket-extensions");

        raw.send(BINARY, Arrays.copyOf(hello, 2));
        raw.send(FINAL | PING, new byte[] {4, 2});
        raw.send(FINAL | CONTINUATION, Arrays.copyOfRange(hello, 2, hello.length));

        RawSocket.Frame pong = raw.frame();
        assertThat(pong.opcode()).isEqualTo(PONG);
        assertThat(pong.payload()).containsExactly(4, 2);
        assertThat(raw.nextSection()).isEqualTo(Section.SCHEMA);
    }

    @Test
    void closeFrameIsAnswered() throws IOException {
        raw.upgrade(GAME);

        raw.send(FINAL | CLOSE, new byte[0]);

        assertThat(raw.frame().opcode()).isEqualTo(CLOSE);
        assertThat(raw.drain()).isZero();
    }

    private void assertOnlyTheSenderIsDropped(Reason reason) throws IOException {
        assertThat(raw.closeReason()).isEqualTo(reason);
        assertRoomGoesOn(bystander);
    }
}
