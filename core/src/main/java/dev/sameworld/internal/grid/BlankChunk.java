package dev.sameworld.internal.grid;

import dev.sameworld.Chunk;
import java.util.Arrays;

/** A chunk in a generator's hands. */
final class BlankChunk extends PlacedChunk implements Chunk.Blank {
    final char[] cells;

    BlankChunk(GridShape shape, long id) {
        super(shape, id);
        this.cells = new char[shape.cells()];
    }

    @Override
    int at(int index) {
        return cells[index];
    }

    @Override
    public void set(int x, int y, int z, int value) {
        shape.checkValue(value);
        if (contains(x, y, z)) {
            cells[shape.index(x, y, z)] = (char) value;
        }
    }

    @Override
    public void fill(int value) {
        shape.checkValue(value);
        Arrays.fill(cells, (char) value);
    }
}
