package dev.sameworld.internal.grid;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;

/** What differs between two versions of a chunk, as runs of cells that take one value. */
public final class ChunkDeltas {
    private ChunkDeltas() {}

    public static byte[] between(Cells before, Cells after) {
        GridShape shape = after.shape;
        BitWriter out = new BitWriter();
        int previous = 0;
        int end = 0;
        for (int start; (start = after.nextDifference(before, end)) < shape.cells(); ) {
            int value = after.at(start);
            out.bit(true).gamma((long) start - end);
            end = start + 1;
            while (end < shape.cells() && after.at(end) == value && before.at(end) != value) {
                end++;
            }
            out.gamma(end - start - 1L).bit(value != previous);
            if (value != previous) {
                out.bits(value, shape.bits());
            }
            previous = value;
        }
        return out.bit(false).toBytes();
    }

    /** Throws {@link dev.sameworld.Disconnected} if the bytes are not a delta for such a chunk. */
    public static Cells apply(Cells before, byte[] delta) {
        BitReader in = new BitReader(delta);
        Cells.Editor editor = before.new Editor();
        int value = 0;
        long index = 0;
        while (in.bit()) {
            index += in.gamma();
            long end = index + in.gamma() + 1;
            value = in.bit() ? (int) in.bits(before.shape.bits()) : value;
            if (end > before.shape.cells()) {
                throw BitReader.malformed("a run goes past the end of its chunk");
            }
            for (; index < end; index++) {
                editor.set((int) index, value);
            }
        }
        return editor.done();
    }
}
