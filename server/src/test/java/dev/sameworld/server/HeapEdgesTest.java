package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.Refusal;
import dev.sameworld.client.Client;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Join;
import dev.sameworld.internal.wire.Section;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The two shares of a real heap of 256 MB, within a hundredth of it to each side. */
@Tag("edges")
class HeapEdgesTest extends LoopbackFixture {
    private static final int MIB = 1 << 20;
    private static final long HEAP_BYTES = 256 * MIB;
    private static final String SHORT = "the server is short of memory (maxHeapPercent is 85)";
    private static final Game QUICK = Game.named("quick").tickRate(1000).build();

    @TempDir
    Path folder;

    @Test
    void serialCollectorsOldGenerationFillsUpToItsShare() throws Exception {
        fillsUpToItsShare("Serial", HEAP_BYTES * 2 / 3);
    }

    @Test
    @Tag("long")
    void parallelCollectorsOldGenerationFillsUpToItsShare() throws Exception {
        fillsUpToItsShare("Parallel", HEAP_BYTES * 2 / 3);
    }

    @Test
    @Tag("long")
    void g1sWholeHeapFillsUpToItsShare() throws Exception {
        fillsUpToItsShare("G1", HEAP_BYTES);
    }

    private void fillsUpToItsShare(String collector, long partBytes) throws Exception {
        SmallHeap server = closeLater(SmallHeap.plain(folder, collector, "--limits-handshake-timeout-seconds=600"));
        Client ann = closeLater(server.joinOnceThereIsRoom("lobby"));
        List<RawSocket> atTheDoor = List.of(greeted(server, "lobby"), greeted(server, "annex"));

        order(ann, new Fort.Ballast(partBytes * 84 / 100));
        order(ann, new Fort.Pile(1, 0));
        closeLater(server.join("porch"));

        order(ann, new Fort.Ballast(partBytes * 86 / 100));
        assertThatThrownBy(() -> order(ann, new Fort.Pile(1, 0)))
                .hasMessage(SHORT)
                .isInstanceOfSatisfying(
                        Refusal.class, why -> assertThat(why.kind()).isEqualTo(Refusal.Kind.BUSY));
        RawSocket newcomer = closeLater(server.connect());
        newcomer.upgrade(Fort.GAME);
        assertUnavailable(newcomer.lastWords(), SHORT);
        for (RawSocket socket : atTheDoor) {
            socket.send(Join.of("").encode(GameDefinition.of(Fort.GAME).schema()));
            assertUnavailable(socket.lastWords(), SHORT);
        }
        order(ann, new Fort.Knock());
    }

    private RawSocket greeted(SmallHeap server, String room) throws IOException {
        RawSocket socket = closeLater(server.connect());
        socket.upgrade(Fort.GAME, room);
        socket.send(RawSocket.hello());
        return socket;
    }

    private static void order(Client client, Object command) {
        client.await(client.send(command, Duration.ofMinutes(1)));
    }

    private static void assertUnavailable(Disconnected why, String words) {
        assertThat(why).hasMessageEndingWith(words);
        assertThat(why.reason()).isEqualTo(Disconnected.Reason.UNAVAILABLE);
    }

    @Test
    void buffersFillUpToTheirShare() throws IOException {
        long fifth = Runtime.getRuntime().maxMemory() / 5;
        Server server = start(Server.of(QUICK).limits(Limits.DEFAULT.withIdleTimeout(Duration.ofHours(1))));
        RawSocket largest = holding(server, 2 * MIB);
        List<RawSocket> others = new ArrayList<>();
        for (long left = fifth - MIB / 2 - 2 * MIB; left > 0; left -= MIB) {
            others.add(holding(server, (int) Math.min(left, MIB)));
        }
        assertThat(answers(largest)).as("half a MiB under").isTrue();

        others.add(holding(server, MIB));

        assertUnavailable(largest.lastWords(), "(maxBufferedPercent is 20)");
        for (RawSocket other : others) {
            assertThat(answers(other)).isTrue();
        }
    }

    /** A player who has sent a section of this size, less its last part. */
    private RawSocket holding(Server server, int bytes) throws IOException {
        RawSocket player = connect(server);
        player.join(QUICK);
        List<byte[]> parts = RawPlayer.parts(new byte[bytes]);
        for (int sent = 1; sent < parts.size(); sent++) {
            player.send(parts.get(sent - 1));
            // What waits for the room counts too, so little may.
            if (sent % 8 == 0 || sent == parts.size() - 1) {
                assertThat(answers(player)).isTrue();
            }
        }
        return player;
    }

    /** The answer comes behind an update's header, and is known by its id. */
    private static boolean answers(RawSocket player) throws IOException {
        int id = 123_456_789;
        String pong = new String(Section.PONG.start().uint(id).toBytes(), ISO_8859_1);
        player.send(Section.PING.start().uint(id).toBytes());
        for (RawSocket.Frame frame = player.frame(); frame.opcode() != RawSocket.CLOSE; frame = player.frame()) {
            if (new String(frame.payload(), ISO_8859_1).contains(pong)) {
                return true;
            }
        }
        return false;
    }
}
