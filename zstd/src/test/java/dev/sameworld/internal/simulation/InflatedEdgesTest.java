package dev.sameworld.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Disconnected;
import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Compression;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The most that a client inflates for its simulation. The bytes are made by hand, as a room that had such a value would need a heap of its own. */
@Tag("edges")
@Tag("long")
class InflatedEdgesTest {
    record Atlas(List<Bytes> sheets) {}

    private static final int MIB = 1 << 20;
    private static final int SHEETS = 64;
    private static final long ID = 2;
    private static final GameDefinition GAME = GameDefinition.of(Game.named("library")
            .component(Atlas.class)
            .simulated("draw", sim -> {}, s -> s.writes(Atlas.class))
            .build());
    private static final Plan PLAN = GAME.simulation();
    private static final Tracked ATLAS = PLAN.columns.get(1);

    private static WorldState emptyWorld() {
        return new WorldState(GAME.types().components(), new Ticks(20));
    }

    /** The head, and then an atlas of blank sheets that brings it to this length. */
    private static byte[] atlasAfter(BitWriter head, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length).put(head.uint(SHEETS).toBytes());
        while (bytes.hasRemaining()) {
            int sheet = Math.min(MIB, bytes.remaining() - 3);
            bytes.put(new BitWriter().uint(sheet).toBytes());
            bytes.position(bytes.position() + sheet);
        }
        return bytes.array();
    }

    private static void assertHasAtlas(WorldState world) {
        assertThat(((Atlas) world.read(ID, ATLAS.type)).sheets()).hasSize(SHEETS);
    }

    private static void assertEdgeAt64MiB(IntConsumer read) {
        read.accept(64 * MIB);
        assertThatThrownBy(() -> read.accept(64 * MIB + 1))
                .hasMessageContaining("limit of 67108864")
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.TOO_LARGE));
    }

    @Test
    void pieceOfASnapshot() {
        assertEdgeAt64MiB(length -> {
            BitWriter head = new BitWriter().uint(ATLAS.number).sint(ID).flag(true);
            byte[] deflated = Compression.deflate(new BitWriter(), atlasAfter(head, length))
                    .toBytes();
            // A deflated SNAPSHOT.
            BitReader section =
                    new BitReader(new BitWriter().octet(128 + 1).blob(deflated).toBytes());
            WorldState world = emptyWorld();

            new Loading(PLAN, world, 1).read(Note.read(section, true).body());
            assertHasAtlas(world);
        });
    }

    @Test
    void streamedValue() {
        assertEdgeAt64MiB(length -> {
            DictionaryCodec zstd = DictionaryCodec.installed();
            WorldState world = emptyWorld();
            world.write(ID, ATLAS.type, new Atlas(List.of()));
            byte[] frame = zstd.compress(atlasAfter(new BitWriter(), length), new byte[1]);
            // Nothing of the steps, and then one value as a dictionary frame.
            BitWriter slice = new BitWriter().bit(false).bit(true).gamma(ID - 1).bits(3, 2);

            new Baselines(PLAN, world, zstd)
                    .readSlice(new BitReader(slice.blob(frame).bit(false).toBytes()), world, new ChangeLog(world));
            assertHasAtlas(world);
        });
    }
}
