package dev.sameworld.internal.grid;

import java.util.NoSuchElementException;

/** A rule or a reader has touched a chunk that this world does not hold just now. */
public final class ChunkMissing extends NoSuchElementException {
    public ChunkMissing(GridShape shape, int x, int y, int z) {
        super("the chunk of " + shape.name() + " with the cell " + x + ", " + y + ", " + z
                + " is not loaded; ask chunkAt first");
    }
}
