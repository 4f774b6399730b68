package dev.sameworld.server;

import static dev.sameworld.server.LoopbackFixture.inTime;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledHandshakesTest {
    @TempDir
    Path folder;

    /** Each sends a ClientHello and no more. Returns once the server has closed the last. */
    static void stallAtTls(SmallHeap server, int count) throws IOException, GeneralSecurityException {
        byte[] hello = OpenSsl.clientHello();
        try (Crowd crowd = new Crowd(server)) {
            RawSocket last = null;
            for (int i = 0; i < count; i++) {
                last = crowd.add(new RawSocket(server.port));
                last.write(hello);
            }
            last.drain();
        }
    }

    @Test
    void aHandshakeThatStallsAtAnyStageIsEndedWhileOthersPlayOn() throws Exception {
        try (SmallHeap server = SmallHeap.secure(folder, "--limits-handshake-timeout-seconds=2");
                Bystander bystander = new Bystander(server.joinOnceThereIsRoom("lobby"));
                Crowd crowd = new Crowd(server)) {
            RawSocket atTcp = crowd.add(new RawSocket(server.port));
            RawSocket withinTls = crowd.add(new RawSocket(server.port));
            withinTls.write(new byte[] {22, 3, 1, 1, 0, 1});
            RawSocket atUpgrade = crowd.add(inTime(
                    server::connect, socket -> socket.write("GET /fort/lobby HTTP/1.1\r\n" + RawSocket.UPGRADE)));
            RawSocket atHello = crowd.add(inTime(server::connect, socket -> socket.upgrade(Fort.GAME)));
            RawSocket atJoin = crowd.add(inTime(server::connect, socket -> {
                socket.upgrade(Fort.GAME);
                socket.send(RawSocket.hello());
                socket.expect(Section.SCHEMA);
            }));

            stallAtTls(server, 20);

            assertThat(atTcp.drain()).isZero();
            assertThat(withinTls.drain()).as("an alert at most").isLessThan(32);
            assertThat(atUpgrade.drain()).isZero();
            for (RawSocket upgraded : List.of(atHello, atJoin)) {
                assertThat(upgraded.lastWords())
                        .hasMessage("the handshake took too long (handshakeTimeout is 2000 ms)");
            }
            bystander.assertPlaysOn();
        }
    }
}
