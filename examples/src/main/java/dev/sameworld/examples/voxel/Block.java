package dev.sameworld.examples.voxel;

import dev.sameworld.World;

/** What a cell holds. Saves have the ordinals, so new blocks go at the end, here and in the page's blocks.js. */
public enum Block {
    AIR,
    WATER,
    GRASS,
    DIRT,
    STONE,
    SAND,
    LOG,
    LEAVES,
    PLANKS,
    BRICK,
    SNOW;

    private static final Block[] ALL = values();

    public static Block at(World world, int x, int y, int z) {
        return ALL[world.cell(Voxel.LAND, x, y, z)];
    }

    public boolean solid() {
        return this != AIR && this != WATER;
    }

    @SuppressWarnings("EnumOrdinal")
    public int cell() {
        return ordinal();
    }
}
