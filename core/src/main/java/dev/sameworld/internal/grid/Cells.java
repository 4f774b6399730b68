package dev.sameworld.internal.grid;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a chunk. Its cells lie in pages that versions share, so an edit copies one page, air costs next to nothing, and
 * what differs between two versions is found without reading the rest.
 */
public final class Cells extends PlacedChunk {
    private static final int PAGE_BITS = 9;
    static final int PAGE_CELLS = 1 << PAGE_BITS;

    /** A page has one byte for each cell, or two with the high one first. */
    private final byte[][] pages;

    private volatile byte @Nullable [] packed;

    private Cells(GridShape shape, long id, byte[][] pages) {
        super(shape, id);
        this.pages = pages;
    }

    public static Cells generate(GridShape shape, long id, Generator generator, long seed) {
        BlankChunk blank = new BlankChunk(shape, id);
        generator.generate(seed, blank);
        return of(shape, id, blank.cells);
    }

    static Cells of(GridShape shape, long id, char[] cells) {
        byte[][] pages = new byte[(cells.length + PAGE_CELLS - 1) >> PAGE_BITS][];
        Map<ByteBuffer, byte[]> distinct = new HashMap<>();
        for (int page = 0; page < pages.length; page++) {
            int count = Math.min(PAGE_CELLS, cells.length);
            byte[] bytes = new byte[count * shape.bits() / Byte.SIZE];
            for (int slot = 0; slot < count; slot++) {
                put(shape, bytes, slot, cells[(page << PAGE_BITS) + slot]);
            }
            pages[page] = distinct.computeIfAbsent(ByteBuffer.wrap(bytes), ByteBuffer::array);
        }
        return new Cells(shape, id, pages);
    }

    private static void put(GridShape shape, byte[] page, int slot, int value) {
        if (shape.bits() == Byte.SIZE) {
            page[slot] = (byte) value;
        } else {
            page[2 * slot] = (byte) (value >>> Byte.SIZE);
            page[2 * slot + 1] = (byte) value;
        }
    }

    @Override
    public int at(int index) {
        byte[] page = pages[index >>> PAGE_BITS];
        int slot = index & (PAGE_CELLS - 1);
        return shape.bits() == Byte.SIZE
                ? page[slot] & 0xFF
                : ((page[2 * slot] & 0xFF) << Byte.SIZE) | (page[2 * slot + 1] & 0xFF);
    }

    public Cells with(int index, int value) {
        if (at(index) == value) {
            return this;
        }
        Editor editor = new Editor();
        editor.set(index, value);
        return editor.done();
    }

    /** Makes the next version, and copies each page at most once. */
    final class Editor {
        private final byte[][] edited = pages.clone();

        void set(int index, int value) {
            int page = index >>> PAGE_BITS;
            if (edited[page] == pages[page]) {
                edited[page] = pages[page].clone();
            }
            put(shape, edited[page], index & (PAGE_CELLS - 1), value);
        }

        Cells done() {
            return new Cells(shape, id, edited);
        }
    }

    /** The first cell from here on that differs in the other version, or the number of cells. */
    int nextDifference(Cells other, int from) {
        int index = from;
        while (index < shape.cells()) {
            if (pages[index >>> PAGE_BITS] == other.pages[index >>> PAGE_BITS]) {
                index = (index | (PAGE_CELLS - 1)) + 1;
            } else if (at(index) == other.at(index)) {
                index++;
            } else {
                return index;
            }
        }
        return shape.cells();
    }

    /** The whole chunk, compressed once for every client and for the save. Any thread may ask. */
    public byte[] packed() {
        byte[] bytes = packed;
        if (bytes == null) {
            bytes = WholeChunks.pack(this);
            packed = bytes;
        }
        return bytes;
    }

    /** By content, so that running a layer again does not count as a change. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cells cells && id == cells.id && nextDifference(cells, 0) == shape.cells();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
