package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Entity;
import dev.sameworld.Game;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The most that a Java client takes from its server reaches the game whole, in a small heap. */
@Tag("edges")
class DownlinkEdgesTest {
    record Cargo(List<Bytes> crates) {}

    private static final Game GAME = Game.named("port").event(Cargo.class).build();
    private static final int PIECES = 1024;
    private static final int PIECE_BYTES = 65_536;

    private static ScriptedServer joined() {
        ScriptedServer server = new ScriptedServer(GAME);
        server.say(Section.READY.start().toBytes());
        return server;
    }

    /** One crate's piece of an EVENT section of so many bytes in all. Each ends in its own number. */
    private static byte[] piece(int index, int total) {
        BitWriter out = index == 0 ? Section.EVENT.start().uint(0).uint(PIECES) : new BitWriter();
        int bytes = index == PIECES - 1 ? total - index * PIECE_BYTES : PIECE_BYTES;
        byte[] crate = new byte[bytes - out.byteLength() - 3];
        crate[crate.length - 1] = (byte) index;
        return out.blob(crate).toBytes();
    }

    private static byte[] whole(int total) {
        ByteBuffer message = ByteBuffer.allocate(total);
        IntStream.range(0, PIECES).forEach(index -> message.put(piece(index, total)));
        return message.array();
    }

    /** Only the last piece is compressed, so the message is nearly as large as what it inflates to. */
    private static byte[] deflated(int total) {
        ByteBuffer message = ByteBuffer.allocate(total);
        message.put(Section.DEFLATE.start().uint(total).toBytes());
        for (int index = 0; index < PIECES; index++) {
            boolean last = index == PIECES - 1;
            Deflater deflater = new Deflater(last ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION, true);
            deflater.setInput(piece(index, total));
            if (last) {
                deflater.finish();
            }
            deflater.deflate(message, Deflater.SYNC_FLUSH);
            deflater.end();
        }
        return Arrays.copyOf(message.array(), message.position());
    }

    private static DynamicTest cargo(String what, String pastIt, ObjIntConsumer<ScriptedServer> send) {
        return Edge.at(what, 64 << 20, pastIt + " of 67108865 is over the limit of 67108864", total -> {
            ScriptedServer server = joined();
            List<Cargo> heard = new ArrayList<>();
            server.client.callbacks.onEvent.add(event -> heard.add((Cargo) event.value()));
            send.accept(server, total);

            assertThat(heard.get(0).crates().stream().map(crate -> crate.get(crate.length() - 1)))
                    .isEqualTo(
                            IntStream.range(0, PIECES).mapToObj(i -> (byte) i).toList());
        });
    }

    @TestFactory
    Stream<DynamicTest> sizes() {
        return Stream.of(
                cargo("a message", "the waiting messages", (server, total) -> server.say(whole(total))),
                cargo("inflated data", "an inflated size", (server, total) -> server.say(deflated(total))),
                cargo("a section in parts", "a section's size", (server, total) -> {
                    for (int index = 0; index < PIECES; index++) {
                        BitWriter part = Section.PART.start().uint(index == 0 ? total : 0);
                        server.say(part.blob(piece(index, total)).toBytes());
                    }
                }),
                // Each that is waiting already counts 64 bytes more.
                Edge.at("messages that wait", 64 << 20, "the waiting messages of 67108865", total -> {
                    ScriptedServer server = joined();
                    IntStream.range(1, PIECES).forEach(i -> server.sayBetweenFrames(oneCrate(PIECE_BYTES - 64)));
                    server.say(oneCrate(total - (PIECES - 1) * PIECE_BYTES));
                }));
    }

    private static byte[] oneCrate(int bytes) {
        return Section.EVENT.start().uint(0).uint(1).blob(new byte[bytes - 6]).toBytes();
    }

    private static byte[] entities(long firstId, int count) {
        BitWriter out = new BitWriter();
        for (long id = firstId; id < firstId + count; id++) {
            Section.ENTITY.start(out).uint(id).uint(0);
        }
        return out.toBytes();
    }

    /** They have no components, as so many of those would need a larger heap. */
    @Test
    @Tag("long")
    void entitiesInView() {
        ScriptedServer server = joined();
        long next = 2;
        for (; next < 2 + 4_194_304; next += 4096) {
            server.say(entities(next, 4096));
        }
        server.say(Section.GONE.start().uint(2).toBytes());
        server.say(entities(next, 1));
        byte[] oneMore = entities(next + 1, 1);

        assertThat(server.client.confirmed().exists(new Entity(next))).isTrue();
        assertThatThrownBy(() -> server.say(oneMore)).hasMessageContaining("entities of 4194305 is over the limit");
    }
}
