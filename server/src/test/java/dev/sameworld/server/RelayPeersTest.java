package dev.sameworld.server;

import static dev.sameworld.server.RawSocket.BINARY;
import static dev.sameworld.server.RawSocket.CLOSE;
import static dev.sameworld.server.RawSocket.CONTINUATION;
import static dev.sameworld.server.RawSocket.FINAL;
import static dev.sameworld.server.RawSocket.PING;
import static dev.sameworld.server.RawSocket.PONG;
import static dev.sameworld.server.RawSocket.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.isle.Dialect;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelayPeersTest extends RelayFixture {
    private static final String ROOM = "/room/x";
    private static final String STATE = "0300000000000700000000000000";
    private static final String STATE_OF_TWO = "0300020000000700000000000000";
    private static final String TWO_LEFT = "0200020000000000000000000000";

    @ParameterizedTest
    @CsvSource({
        "HEADER_14, 0200010000000000000000000000, 040000000000000000000000000002000000",
        "HEADER_9,  020100000000000000,           04000000000000000002000000"
    })
    void hostSaysGoodbyeAndAnotherTakesOver(Dialect dialect, String oneLeft, String hostIsTwo) throws IOException {
        startRelay(dialect, Limits.DEFAULT);
        RawSocket ann = enter(ROOM, 1);
        RawSocket bob = enter(ROOM, 2);

        ann.send(FINAL | CLOSE, new byte[0]);

        assertThat(farewell(ann)).isEqualTo("1000 ");
        assertThat(next(bob)).isEqualTo(oneLeft);
        assertThat(next(bob)).isEqualTo(hostIsTwo);
    }

    @Test
    void textScrapsAndForgeriesAreIgnoredAndFragmentsAreJoined() throws IOException {
        startRelay();
        RawSocket ann = enter(ROOM, 1);
        RawSocket bob = enter(ROOM, 2);
        byte[] routable = HEX.parseHex("0900000000000000000000000000");

        bob.send(FINAL | TEXT, routable);
        bob.send(TEXT, routable);
        bob.send(CONTINUATION, routable);
        bob.send(FINAL | CONTINUATION, routable);
        bob.send(new byte[0]);
        bob.send(new byte[13]);
        for (String type : new String[] {"02", "04", "ff"}) {
            bob.send(HEX.parseHex(type + "0001000000000000000000000002000000"));
        }
        bob.send(BINARY, HEX.parseHex(STATE, 0, 6));
        bob.send(FINAL | PING, new byte[] {7});
        bob.send(FINAL | CONTINUATION, HEX.parseHex(STATE, 6, STATE.length()));

        assertThat(next(ann)).isEqualTo(STATE_OF_TWO);
        assertThat(bob.frame().payload()).containsExactly(7);
    }

    @Test
    void roomsDoNotHearEachOther() throws IOException {
        startRelay();
        RawSocket ann = enter(ROOM, 1);
        RawSocket stranger = enter("/room/y", 1);

        stranger.send(HEX.parseHex("03000000000000000000feffffff"));
        next(stranger);
        enter(ROOM, 2).send(HEX.parseHex(STATE));

        assertThat(next(ann)).isEqualTo(STATE_OF_TWO);
    }

    @ParameterizedTest
    @CsvSource({
        "what would stall a browser, 82fe1ffd00000000,     8189, 1,    1009 too-large",
        "a terabyte,                 82ff0000010000000000, 0,    1,    1009 too-large",
        "no mask,                    820100,               0,    1,    1002 malformed",
        "a flood of scraps,          828000000000,         0,    2000, 1008 too-fast",
        "a flood of text,            818000000000,         0,    2000, 1008 too-fast"
    })
    void peerPastALimitIsToldWhyAndLeaves(String what, String head, int length, int times, String reason)
            throws IOException {
        startRelay(Dialect.HEADER_14, Limits.DEFAULT.withInboundMessagesPerSecond(10));
        RawSocket ann = enter(ROOM, 1);
        RawSocket bob = enter(ROOM, 2);

        bob.write(HEX.parseHex((head + "00".repeat(length)).repeat(times)));

        assertThat(farewell(bob)).startsWith(reason);
        assertThat(next(ann)).isEqualTo(TWO_LEFT);
    }

    @Test
    void silentPeerLivesOnPongsAndOneThatOnlySendsDoesNot() throws IOException {
        startRelay(Dialect.HEADER_14, Limits.DEFAULT.withIdleTimeout(Duration.ofMillis(1500)));
        RawSocket silent = enter(ROOM, 1);
        RawSocket deaf = enter(ROOM, 2);

        RawSocket.Frame frame = silent.frame();
        for (; frame.opcode() == PING; frame = silent.frame()) {
            silent.send(FINAL | PONG, frame.payload());
            deaf.send(HEX.parseHex("0300000000000000000063000000"));
        }

        assertThat(HEX.formatHex(frame.payload())).isEqualTo(TWO_LEFT);
        assertThat(farewell(deaf)).startsWith("1008 timed-out");
        assertThat(silent.frame().opcode()).isEqualTo(PING);
    }

    @Test
    void peerThatStopsReadingIsDroppedAndTheOthersMissNothing() throws IOException {
        startRelay(
                Dialect.HEADER_14,
                Limits.DEFAULT
                        .withInboundMessagesPerSecond(1 << 20)
                        .withInboundBytesPerSecond(1 << 30)
                        .withIdleTimeout(Duration.ofHours(1)));
        RawSocket ann = enter(ROOM, 1);
        RawSocket stalled = enter(ROOM, 2);
        RawSocket cid = enter(ROOM, 3);

        long sentBytes = 0;
        boolean dropped = false;
        for (int sequence = 0; !dropped; sequence++) {
            byte[] message = ByteBuffer.allocate(8188)
                    .put(2, (byte) 1)
                    .putInt(6, sequence)
                    .array();
            ann.send(message);
            sentBytes += message.length;
            String heard = next(cid);
            dropped = heard.equals(TWO_LEFT);
            assertThat(dropped ? next(cid) : heard).isEqualTo(HEX.formatHex(message));
            // The relay's 2 MiB, and whatever the kernel's buffers take.
            assertThat(sentBytes).isLessThan(32 << 20);
        }

        assertThat(next(ann)).isEqualTo(TWO_LEFT);
        assertThat(farewell(stalled)).startsWith("1008 too-slow");
    }

    @Test
    void stoppingTellsEachPeerAndNamesNoNewHost() throws IOException {
        startRelay();
        RawSocket[] peers = {enter(ROOM, 1), enter(ROOM, 2), enter(ROOM, 3)};
        Thread stopper = new Thread(relay::close);

        stopper.start();

        for (RawSocket peer : peers) {
            RawSocket.Frame frame = peer.frame();
            while (frame.opcode() == PING) {
                frame = peer.frame();
            }
            assertThat(frame.opcode()).isEqualTo(CLOSE);
            assertThat(ByteBuffer.wrap(frame.payload()).getShort()).isEqualTo((short) 1001);
            peer.close();
        }
    }
}
