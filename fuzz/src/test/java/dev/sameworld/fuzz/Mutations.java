package dev.sameworld.fuzz;

import dev.sameworld.internal.wire.BitWriter;
import java.util.Random;

/** A few blind changes to an input, for runs that must be quick and repeat exactly. */
final class Mutations {
    private static final long[] EDGES = {0, 1, 127, 128, 1 << 16, 1 << 24, Integer.MAX_VALUE, 1L << 32, 1L << 53, -1};

    private Mutations() {}

    static byte[] of(byte[] seed, Random random) {
        byte[] input = seed;
        for (int left = 1 + random.nextInt(3); left > 0 && input.length > 0; left--) {
            int at = random.nextInt(input.length);
            int from = random.nextInt(input.length);
            BitWriter out = new BitWriter().raw(input, 0, at);
            switch (random.nextInt(6)) {
                case 0 -> out.octet(input[at] ^ (1 << random.nextInt(8)));
                case 1 -> out.octet(input[at] + random.nextInt(5) - 2);
                case 2 -> out.uint(EDGES[random.nextInt(EDGES.length)]);
                case 3 -> out.octet(input[at]).octet(random.nextInt(256));
                case 4 -> out.raw(input, from, Math.min(input.length - from, random.nextInt(24)));
                default -> {}
            }
            input = out.raw(input, at + 1, input.length - at - 1).toBytes();
        }
        return input;
    }
}
