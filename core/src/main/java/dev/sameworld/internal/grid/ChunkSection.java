package dev.sameworld.internal.grid;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.List;

/** The CHUNK section. */
@SuppressWarnings("ArrayRecordComponent")
public record ChunkSection(long id, int operation, byte[] content) {
    /** A whole chunk that the client does not have. */
    public static final int NEW = 0;

    /** These two are for one that it has, and it ignores them if it has dropped that. */
    public static final int REPLACE = 1;

    public static final int DELTA = 2;

    private static final int OPERATIONS = 4;

    /** The delta of a cell or two. Compressing the chunk to compare could save a few bytes at most. */
    private static final int SMALL_BYTES = 16;

    /** Whichever is smaller, the delta or the whole. */
    public static ChunkSection between(Cells has, Cells latest) {
        byte[] delta = ChunkDeltas.between(has, latest);
        return delta.length <= SMALL_BYTES || delta.length <= latest.packed().length
                ? new ChunkSection(latest.id, DELTA, delta)
                : new ChunkSection(latest.id, REPLACE, latest.packed());
    }

    public byte[] encode() {
        BitWriter out = Section.CHUNK.start().uint((long) OPERATIONS * GridShape.numberOf(id) + operation);
        return GridShape.writePlace(out, id).blob(content, 0, content.length).toBytes();
    }

    /** The id is as the server numbers its grids. */
    public static ChunkSection read(BitReader in, List<GridShape> grids) {
        int code = in.index(OPERATIONS * grids.size(), "a grid");
        if (code % OPERATIONS > DELTA) {
            throw BitReader.malformed("there is no operation " + code % OPERATIONS + " on a chunk");
        }
        return new ChunkSection(
                grids.get(code / OPERATIONS).readPlace(in), code % OPERATIONS, in.blob(Integer.MAX_VALUE));
    }
}
