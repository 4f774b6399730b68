package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkDeltas;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.grid.WholeChunks;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Compression;
import dev.sameworld.zstd.internal.ZstdCodec;
import java.util.ArrayList;
import java.util.List;

/** Deflate, zstd and our own coding of chunks. The first byte says which. */
final class CompressedTarget implements Target {
    /** Honest data may grow to its reader's limit, so this is low, and a size that is only claimed must cost nothing. */
    private static final int MOST_BYTES = 256 << 10;

    private static final int DEFLATE = 0;
    private static final int ZSTD = 1;
    private static final int CHUNK = 2;
    private static final byte[] DICTIONARY =
            "the quick brown fox jumps over the lazy dog".repeat(4).getBytes(UTF_8);
    private static final List<GridShape> SHAPES =
            List.of(new GridShape("a", 0, 8, 8, 8, 16, false), new GridShape("b", 0, 16, 4, 4, 1, true));

    private final ZstdCodec zstd = new ZstdCodec();

    @Override
    public List<byte[]> seeds() {
        byte[] text = "the lazy fox jumps over the quick brown dog".repeat(9).getBytes(UTF_8);
        List<byte[]> seeds = new ArrayList<>();
        seeds.add(Compression.deflate(new BitWriter().octet(DEFLATE), text).toBytes());
        seeds.add(
                new BitWriter().octet(ZSTD).raw(zstd.compress(text, DICTIONARY)).toBytes());
        for (GridShape shape : SHAPES) {
            Cells blank = Cells.generate(shape, shape.id(0, 0, 0), (seed, chunk) -> {}, 0);
            Cells dug = blank.with(3, 200).with(4, 200).with(9, 1);
            for (Cells whole : List.of(blank, dug)) {
                byte[] first = new BitWriter()
                        .octet(CHUNK + SHAPES.indexOf(shape))
                        .raw(whole.packed())
                        .toBytes();
                seeds.add(Pieces.join(List.of(first, ChunkDeltas.between(whole, dug.with(7, 5)))));
            }
        }
        return seeds;
    }

    @Override
    public boolean run(byte[] input) {
        int kind = Pieces.choice(input, CHUNK + SHAPES.size());
        byte[] content = Pieces.tail(input);
        try {
            switch (kind) {
                case DEFLATE -> Compression.inflate(new BitReader(content), MOST_BYTES);
                case ZSTD -> zstd.decompress(content, DICTIONARY, MOST_BYTES);
                default -> readChunk(SHAPES.get(kind - CHUNK), Pieces.split(content));
            }
            return true;
        } catch (Disconnected malformed) {
            return false;
        }
    }

    private static void readChunk(GridShape shape, List<byte[]> pieces) {
        Cells chunk = WholeChunks.unpack(shape, shape.id(0, 0, 0), pieces.get(0));
        for (byte[] delta : pieces.subList(1, pieces.size())) {
            chunk = ChunkDeltas.apply(chunk, delta);
        }
        ValueTarget.requireEqual(chunk, WholeChunks.unpack(shape, chunk.id, chunk.packed()));
    }
}
