package dev.sameworld.internal.grid;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.Arrays;

/** An adaptive binary arithmetic coder. Encoding and decoding share it, so that one model serves both. */
abstract class BinaryCoder {
    private static final long TOP = 0xFFFF_FFFFL;
    private static final int ONE = 0xFFFF;

    /** A context learns fast at first, and then weighs each bit as one of this many. */
    private static final int MEMORY = 64;

    private final char[] chances;
    private final byte[] counts;
    long low;
    long high = TOP;

    private BinaryCoder(int contexts) {
        this.chances = new char[contexts];
        this.counts = new byte[contexts];
        Arrays.fill(chances, (char) 0x8000);
    }

    /** Returns the bit: the given one when encoding, and the one read when decoding. */
    final boolean code(int context, boolean given) {
        int chance = chances[context];
        long middle = low + (((high - low) * chance) >>> 16);
        boolean bit = choose(middle, given);
        if (bit) {
            high = middle;
        } else {
            low = middle + 1;
        }
        int weight = counts[context] + 2;
        chances[context] = (char) (chance + ((bit ? ONE : 0) - chance) / weight);
        counts[context] = (byte) (Math.min(weight + 1, MEMORY) - 2);
        while ((low >>> 24) == (high >>> 24)) {
            shift();
            low = (low << 8) & TOP;
            high = ((high << 8) & TOP) | 0xFF;
        }
        return bit;
    }

    abstract boolean choose(long middle, boolean given);

    abstract void shift();

    static final class Encoder extends BinaryCoder {
        private final BitWriter out;

        Encoder(int contexts, BitWriter out) {
            super(contexts);
            this.out = out;
        }

        @Override
        boolean choose(long middle, boolean given) {
            return given;
        }

        @Override
        void shift() {
            out.octet((int) (low >>> 24));
        }

        /** The top bytes differ, and a decoder reads zeros past the end, so one byte is enough to land in the range. */
        void finish() {
            out.octet((int) (high >>> 24));
        }
    }

    static final class Decoder extends BinaryCoder {
        private final BitReader in;
        private long value;

        Decoder(int contexts, BitReader in) {
            super(contexts);
            this.in = in;
            for (int i = 0; i < Integer.BYTES; i++) {
                shift();
            }
        }

        @Override
        boolean choose(long middle, boolean given) {
            return value <= middle;
        }

        @Override
        void shift() {
            value = ((value << 8) & TOP) | (in.hasMore() ? in.octet() : 0);
        }
    }
}
