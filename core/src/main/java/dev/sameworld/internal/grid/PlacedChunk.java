package dev.sameworld.internal.grid;

import dev.sameworld.Chunk;
import java.util.stream.IntStream;

/** A chunk's place in its grid. */
public abstract class PlacedChunk implements Chunk {
    public final GridShape shape;
    public final long id;
    private final int minX;
    private final int minY;
    private final int minZ;

    PlacedChunk(GridShape shape, long id) {
        this.shape = shape;
        this.id = id;
        this.minX = GridShape.along(id, 0) * shape.sizeX();
        this.minY = GridShape.along(id, 1) * shape.sizeY();
        this.minZ = GridShape.along(id, 2) * shape.sizeZ();
    }

    abstract int at(int index);

    @Override
    public final int minX() {
        return minX;
    }

    @Override
    public final int minY() {
        return minY;
    }

    @Override
    public final int minZ() {
        return minZ;
    }

    @Override
    public final int sizeX() {
        return shape.sizeX();
    }

    @Override
    public final int sizeY() {
        return shape.sizeY();
    }

    @Override
    public final int sizeZ() {
        return shape.sizeZ();
    }

    final boolean contains(int x, int y, int z) {
        return (x & -sizeX()) == minX() && (y & -sizeY()) == minY() && (z & -sizeZ()) == minZ();
    }

    @Override
    public final int cell(int x, int y, int z) {
        if (!contains(x, y, z)) {
            throw new IndexOutOfBoundsException("the cell " + x + ", " + y + ", " + z + " is not in " + this);
        }
        return at(shape.index(x, y, z));
    }

    @Override
    public final boolean uniform() {
        int first = at(0);
        return IntStream.range(1, shape.cells()).allMatch(index -> at(index) == first);
    }

    @Override
    public final String toString() {
        return "the chunk of " + shape.name() + " at " + minX() + ", " + minY() + ", " + minZ();
    }
}
