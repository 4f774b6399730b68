package dev.sameworld.examples.voxel;

/** Smooth random fields, from -1 to 1. They use plain arithmetic only, so every machine gets the same. */
record Noise(long seed) {
    /** Another field, which has nothing in common with this one. */
    Noise layer(int number) {
        return new Noise(mix(seed + number));
    }

    /** With no likeness between neighbours. */
    double dice(int x, int y, int z) {
        long bits = mix(seed + x * 0x9E3779B97F4A7C15L + y * 0xC2B2AE3D27D4EB4FL + z * 0x165667B19E3779F9L);
        return (bits >> 11) * 0x1p-52;
    }

    double at(double x, double z) {
        return inPlane(x, 0, z);
    }

    double at(double x, double y, double z) {
        int below = (int) Math.floor(y);
        return blend(inPlane(x, below, z), inPlane(x, below + 1, z), y - below);
    }

    private double inPlane(double x, int y, double z) {
        int west = (int) Math.floor(x);
        int north = (int) Math.floor(z);
        return blend(
                blend(dice(west, y, north), dice(west + 1, y, north), x - west),
                blend(dice(west, y, north + 1), dice(west + 1, y, north + 1), x - west),
                z - north);
    }

    /** Eases from one to the other as the part goes from 0 to 1. */
    static double blend(double from, double to, double part) {
        return from + (to - from) * part * part * (3 - 2 * part);
    }

    private static long mix(long value) {
        long bits = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
