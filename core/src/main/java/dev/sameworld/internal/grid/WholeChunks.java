package dev.sameworld.internal.grid;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.Arrays;

/**
 * Compresses a chunk by guessing each cell from its neighbours along all three axes, where Deflate can follow only one. It needs no
 * library, and decodes in a browser without waiting on a stream.
 */
public final class WholeChunks {
    private static final int UNIFORM = 0;
    private static final int CODED = 1;

    private static final int PATTERNS = 1 << 9;
    private static final int LOW_BYTES = 3 * PATTERNS;
    private static final int HIGH_BYTES = LOW_BYTES + 256;
    private static final int CONTEXTS = HIGH_BYTES + 256;

    private WholeChunks() {}

    static byte[] pack(Cells chunk) {
        if (chunk.uniform()) {
            return new BitWriter().octet(UNIFORM).uint(chunk.at(0)).toBytes();
        }
        char[] cells = new char[chunk.shape.cells()];
        for (int index = 0; index < cells.length; index++) {
            cells[index] = (char) chunk.at(index);
        }
        BitWriter out = new BitWriter().octet(CODED);
        BinaryCoder.Encoder encoder = new BinaryCoder.Encoder(CONTEXTS, out);
        code(encoder, chunk.shape, cells);
        encoder.finish();
        return out.toBytes();
    }

    /** Throws {@link dev.sameworld.Disconnected} if the bytes are not a chunk. */
    public static Cells unpack(GridShape shape, long id, byte[] bytes) {
        BitReader in = new BitReader(bytes);
        char[] cells = new char[shape.cells()];
        if (in.uint(UNIFORM, CODED, "a chunk's coding") == UNIFORM) {
            Arrays.fill(cells, (char) in.uint(0, (1 << shape.bits()) - 1, "a cell"));
        } else {
            code(new BinaryCoder.Decoder(CONTEXTS, in), shape, cells);
        }
        return Cells.of(shape, id, cells);
    }

    /** Encodes the cells, or decodes into them. Neighbours go by index alone, so a row's first cell follows the row before. */
    private static void code(BinaryCoder coder, GridShape shape, char[] cells) {
        int row = shape.sizeX();
        int slice = row * shape.sizeY();
        for (int i = 0; i < cells.length; i++) {
            int x = before(cells, i - 1);
            int y = before(cells, i - row);
            int z = before(cells, i - slice);
            int xy = before(cells, i - 1 - row);
            int xz = before(cells, i - 1 - slice);
            int yz = before(cells, i - row - slice);
            int pattern = same(x, y, 0)
                    | same(x, z, 1)
                    | same(y, z, 2)
                    | same(xy, x, 3)
                    | same(xy, y, 4)
                    | same(xz, x, 5)
                    | same(xz, z, 6)
                    | same(yz, y, 7)
                    | same(yz, z, 8);
            int cell = cells[i];
            if (coder.code(pattern, cell == x)) {
                cell = x;
            } else if (y != x && coder.code(PATTERNS + pattern, cell == y)) {
                cell = y;
            } else if (z != x && z != y && coder.code(2 * PATTERNS + pattern, cell == z)) {
                cell = z;
            } else {
                int high = shape.bits() == Byte.SIZE ? 0 : codeByte(coder, HIGH_BYTES, cell >>> Byte.SIZE);
                cell = (high << Byte.SIZE) | codeByte(coder, LOW_BYTES, cell & 0xFF);
            }
            cells[i] = (char) cell;
        }
    }

    private static int before(char[] cells, int index) {
        return index < 0 ? 0 : cells[index];
    }

    private static int same(int one, int other, int bit) {
        return one == other ? 1 << bit : 0;
    }

    private static int codeByte(BinaryCoder coder, int contexts, int given) {
        int node = 1;
        for (int bit = Byte.SIZE - 1; bit >= 0; bit--) {
            node = 2 * node + (coder.code(contexts + node, ((given >>> bit) & 1) != 0) ? 1 : 0);
        }
        return node & 0xFF;
    }
}
