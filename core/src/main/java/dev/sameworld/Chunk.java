package dev.sameworld;

/** A box of a grid's cells. It never changes, so any thread may read it. Coordinates are the grid's, and z is 0 in a tile map. */
public interface Chunk {
    int minX();

    int minY();

    int minZ();

    int sizeX();

    int sizeY();

    int sizeZ();

    /** Throws {@link IndexOutOfBoundsException} if the cell is in another chunk. */
    int cell(int x, int y, int z);

    /** Whether all of its cells are the same. */
    boolean uniform();

    /** A chunk that is being generated. Its cells start at 0. */
    interface Blank extends Chunk {
        /** Does nothing if the cell is in another chunk, so that a tree can be drawn whole by each chunk that it touches. */
        void set(int x, int y, int z, int value);

        void fill(int value);
    }

    /** It runs off the room's thread, several at once, and must always give the same cells for the same seed and place. */
    @FunctionalInterface
    interface Generator {
        void generate(long seed, Blank chunk);
    }
}
