package dev.sameworld.bench.chunks;

import dev.sameworld.Chunk;

/** Hills, lakes, soil, strata, ores, caves and trees, with y up. It is the same whatever the room's seed, so that runs compare. */
@SuppressWarnings("EnumOrdinal")
final class Landscape {
    private enum Block {
        AIR,
        WATER,
        SAND,
        GRASS,
        SOIL,
        STONE,
        SLATE,
        GRAVEL,
        COAL,
        IRON,
        GOLD,
        TRUNK,
        LEAVES,
        FLOWER
    }

    private static final int WATER_LEVEL = -6;
    private static final int CROWN = 2;

    private Landscape() {}

    static void generate(Chunk.Blank chunk) {
        for (int x = chunk.minX(); x < chunk.minX() + chunk.sizeX(); x++) {
            for (int z = chunk.minZ(); z < chunk.minZ() + chunk.sizeZ(); z++) {
                int ground = ground(x, z);
                for (int y = chunk.minY(); y < chunk.minY() + chunk.sizeY(); y++) {
                    chunk.set(x, y, z, block(x, y, z, ground).ordinal());
                }
            }
        }
        for (int x = chunk.minX() - CROWN; x < chunk.minX() + chunk.sizeX() + CROWN; x++) {
            for (int z = chunk.minZ() - CROWN; z < chunk.minZ() + chunk.sizeZ() + CROWN; z++) {
                if (random(1, x, 0, z) < 0.012 && ground(x, z) > WATER_LEVEL + 1) {
                    plantTree(chunk, x, ground(x, z), z);
                }
            }
        }
    }

    static int ground(int x, int z) {
        return (int) Math.floor(36 * noise(2, x / 96.0, 0, z / 96.0)
                + 14 * noise(3, x / 28.0, 0, z / 28.0)
                + 3 * noise(4, x / 7.0, 0, z / 7.0));
    }

    private static Block block(int x, int y, int z, int ground) {
        boolean dry = ground > WATER_LEVEL + 1;
        if (y > ground) {
            boolean flower = dry && y == ground + 1 && random(5, x, y, z) < 0.05;
            return y <= WATER_LEVEL ? Block.WATER : flower ? Block.FLOWER : Block.AIR;
        } else if (y > ground - 4) {
            return !dry ? Block.SAND : y == ground ? Block.GRASS : Block.SOIL;
        }
        return inCave(x, y, z) ? Block.AIR : rock(x, y, z);
    }

    /** Tunnels run where two noises are both near 0. */
    private static boolean inCave(int x, int y, int z) {
        return Math.abs(noise(6, x / 24.0, y / 16.0, z / 24.0)) < 0.05
                && Math.abs(noise(7, x / 24.0, y / 16.0, z / 24.0)) < 0.07;
    }

    /** Ore lies in ragged clumps, within cubes of three cells. */
    private static Block rock(int x, int y, int z) {
        double vein = random(8, Math.floorDiv(x, 3), Math.floorDiv(y, 3), Math.floorDiv(z, 3));
        if (vein < 0.04 && random(9, x, y, z) < 0.5) {
            return vein < 0.003 ? Block.GOLD : vein < 0.015 ? Block.IRON : Block.COAL;
        }
        double pocket = noise(10, x / 10.0, y / 10.0, z / 10.0);
        return pocket > 0.32 ? Block.GRAVEL : y < -64 + 12 * pocket ? Block.SLATE : Block.STONE;
    }

    private static void plantTree(Chunk.Blank chunk, int x, int ground, int z) {
        int top = ground + 4 + (int) (3 * random(11, x, 0, z));
        for (int dx = -CROWN; dx <= CROWN; dx++) {
            for (int dy = -1; dy <= CROWN; dy++) {
                for (int dz = -CROWN; dz <= CROWN; dz++) {
                    if (dx * dx + dy * dy + dz * dz < 4 + 4 * random(12, x + dx, top + dy, z + dz)) {
                        chunk.set(x + dx, top + dy, z + dz, Block.LEAVES.ordinal());
                    }
                }
            }
        }
        for (int y = ground + 1; y <= top; y++) {
            chunk.set(x, y, z, Block.TRUNK.ordinal());
        }
    }

    /** Value noise, from -0.5 to 0.5. */
    private static double noise(int layer, double x, double y, double z) {
        int lowX = (int) Math.floor(x);
        int lowY = (int) Math.floor(y);
        int lowZ = (int) Math.floor(z);
        double sum = 0;
        for (int corner = 0; corner < 8; corner++) {
            int cornerX = lowX + (corner & 1);
            int cornerY = lowY + ((corner >> 1) & 1);
            int cornerZ = lowZ + (corner >> 2);
            sum += random(layer, cornerX, cornerY, cornerZ)
                    * weight(x - cornerX)
                    * weight(y - cornerY)
                    * weight(z - cornerZ);
        }
        return sum - 0.5;
    }

    private static double weight(double offset) {
        double near = 1 - Math.abs(offset);
        return near * near * (3 - 2 * near);
    }

    /** From 0 to 1, by SplitMix64's mixer. */
    static double random(int layer, int x, int y, int z) {
        long bits = (((layer * 1_000_003L + x) * 1_000_003L + y) * 1_000_003L + z) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return ((bits ^ (bits >>> 31)) >>> 11) * 0x1p-53;
    }
}
