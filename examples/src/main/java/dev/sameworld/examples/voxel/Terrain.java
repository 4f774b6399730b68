package dev.sameworld.examples.voxel;

import dev.sameworld.Chunk;

/** Hills, lakes, beaches, trees and caves. Saves hold only edited chunks, so a change here needs a new generator version. */
public final class Terrain {
    private static final int SEA_LEVEL = 0;
    private static final int ROCK_LINE = 22;
    private static final int SNOW_LINE = 29;
    private static final int SKY = 64;
    private static final int DEEPEST_CAVE = -40;

    /** Around the origin, where players start, the ground is dry and whole. */
    private static final int CLEARING = 10;

    /** Each plot of this many metres each way has at most one tree. */
    private static final int PLOT = 7;

    private static final int CROWN = 2;

    private final Chunk.Blank chunk;
    private final Noise lands;
    private final Noise hills;
    private final Noise bumps;
    private final Noise woods;
    private final Noise caves;
    private final Noise crossCaves;

    private Terrain(Noise noise, Chunk.Blank chunk) {
        this.chunk = chunk;
        this.lands = noise.layer(1);
        this.hills = noise.layer(2);
        this.bumps = noise.layer(3);
        this.woods = noise.layer(4);
        this.caves = noise.layer(5);
        this.crossCaves = noise.layer(6);
    }

    /** A {@link Chunk.Generator}, for chunks of any size. */
    public static void generate(long seed, Chunk.Blank chunk) {
        if (chunk.minY() + chunk.sizeY() <= DEEPEST_CAVE) {
            chunk.fill(Block.STONE.cell());
        } else if (chunk.minY() < SKY) {
            new Terrain(new Noise(seed), chunk).fill();
        }
    }

    private void fill() {
        int endX = chunk.minX() + chunk.sizeX();
        int endZ = chunk.minZ() + chunk.sizeZ();
        // Trees go first, so that a slope covers the leaves that reach into it.
        for (int x = Math.floorDiv(chunk.minX() - CROWN, PLOT); x * PLOT < endX + CROWN; x++) {
            for (int z = Math.floorDiv(chunk.minZ() - CROWN, PLOT); z * PLOT < endZ + CROWN; z++) {
                plant(x, z);
            }
        }
        for (int x = chunk.minX(); x < endX; x++) {
            for (int z = chunk.minZ(); z < endZ; z++) {
                fillColumn(x, z);
            }
        }
    }

    private void fillColumn(int x, int z) {
        int height = height(x, z);
        int end = Math.min(Math.max(height, SEA_LEVEL), chunk.minY() + chunk.sizeY());
        for (int y = chunk.minY(); y < end; y++) {
            Block block = y >= height ? Block.WATER : inCave(x, y, z, height) ? Block.AIR : ground(height, height - y);
            chunk.set(x, y, z, block.cell());
        }
    }

    /** The y of the first cell above the ground. */
    private int height(int x, int z) {
        double land = lands.at(x / 90.0, z / 90.0);
        double hill = hills.at(x / 34.0, z / 34.0);
        double peak = Math.max(0, land + 0.3 * hill);
        double wild = 3 + 11 * land + 7 * hill + 20 * peak * peak + 2 * bumps.at(x / 11.0, z / 11.0);
        double away = Math.sqrt((double) x * x + (double) z * z) / (4 * CLEARING);
        return (int) Math.floor(Noise.blend(8, wild, Math.min(1, away)));
    }

    private static Block ground(int height, int depth) {
        if (depth > 4) {
            return Block.STONE;
        } else if (height <= SEA_LEVEL + 1) {
            return Block.SAND;
        } else if (height > ROCK_LINE) {
            return height > SNOW_LINE && depth == 1 ? Block.SNOW : Block.STONE;
        }
        return depth == 1 ? Block.GRASS : Block.DIRT;
    }

    /** A tunnel runs where two fields are both near 0. None opens near water, which does not flow. */
    private boolean inCave(int x, int y, int z, int height) {
        boolean roofed = height <= SEA_LEVEL + 4 || inClearing(x, z);
        return y > DEEPEST_CAVE
                && y < (roofed ? height - 6 : height)
                && Math.abs(caves.at(x / 30.0, y / 18.0, z / 30.0)) < 0.09
                && Math.abs(crossCaves.at(x / 30.0 + 0.5, y / 18.0 + 0.5, z / 30.0 + 0.5)) < 0.09;
    }

    private static boolean inClearing(int x, int z) {
        return Math.abs(x) < CLEARING && Math.abs(z) < CLEARING;
    }

    /** Every chunk that a tree touches draws all of it, and keeps its own part. */
    private void plant(int plotX, int plotZ) {
        int x = plotX * PLOT + (int) (2 + 2 * woods.dice(plotX, 1, plotZ));
        int z = plotZ * PLOT + (int) (2 + 2 * woods.dice(plotX, 2, plotZ));
        int foot = height(x, z);
        boolean wooded = woods.dice(plotX, 3, plotZ) < woods.at(x / 50.0, z / 50.0) - 0.35;
        if (!wooded || ground(foot, 1) != Block.GRASS || inClearing(x, z) || inCave(x, foot - 1, z, foot)) {
            return;
        }
        int top = foot + (int) (5.5 + 1.5 * woods.dice(plotX, 4, plotZ));
        for (int dx = -CROWN; dx <= CROWN; dx++) {
            for (int dy = -1; dy <= CROWN; dy++) {
                for (int dz = -CROWN; dz <= CROWN; dz++) {
                    if (dx * dx + dy * dy + dz * dz < 6.2 + woods.dice(x + dx, top + dy, z + dz)) {
                        chunk.set(x + dx, top + dy, z + dz, Block.LEAVES.cell());
                    }
                }
            }
        }
        for (int y = foot; y < top; y++) {
            chunk.set(x, y, z, Block.LOG.cell());
        }
    }
}
