package dev.sameworld.internal.wire;

/** Reads what a {@link RangeEncoder} wrote. A byte holds at most about 730 answers, which bounds the work that it can ask for. */
public final class RangeDecoder {
    private static final int BYTES_AHEAD = 4;

    private final BitReader in;
    private int shifted;
    private long code;
    private long range = RangeEncoder.START;

    /** The reader has read the first bit, and must be left alone until {@link #finish}. */
    public RangeDecoder(BitReader in) {
        this.in = in;
        for (int i = 0; i < BYTES_AHEAD; i++) {
            code = (code << Byte.SIZE) | in.peek(i);
        }
        code -= RangeEncoder.START;
    }

    public boolean answer(int chanceOfYes) {
        return narrow(chanceOfYes) == 0;
    }

    private int narrow(int chanceOfYes) {
        long ofYes = (range >>> Odds.BITS) * chanceOfYes;
        int ifNo = (int) ((ofYes - 1 - code) >> 63);
        code -= ifNo & ofYes;
        range = ofYes + (ifNo & (range - 2 * ofYes));
        while (range < RangeEncoder.LEAST_RANGE) {
            // One of the bytes is the one that the reader is in.
            if (shifted == in.remainingBytes()) {
                throw BitReader.malformed("the message ends too soon");
            }
            code = (code << Byte.SIZE) | in.peek(BYTES_AHEAD + shifted++);
            range <<= Byte.SIZE;
        }
        return ifNo;
    }

    public boolean answer(short[] odds, int place) {
        return answerAsMask(odds, place) == 0;
    }

    /** As {@link Odds#after} takes it. */
    public int answerAsMask(short[] odds, int place) {
        short before = odds[place];
        int ifNo = narrow(Odds.ofYes(before));
        odds[place] = Odds.after(before, ifNo);
        return ifNo;
    }

    public long number(short[] odds, int place) {
        int digits = 0;
        while (answer(odds, place + Math.min(digits, Odds.FOR_A_LENGTH - 1))) {
            if (++digits > Odds.MOST_DIGITS) {
                throw BitReader.malformed("a coded number is too long");
            }
        }
        long code = 1;
        for (int digit = 0; digit < digits; digit++) {
            boolean one = digits <= Odds.MOST_LEARNED_DIGITS
                    ? answer(odds, place + Odds.FOR_A_LENGTH + (1 << digits) + (int) code)
                    : answer(Odds.EVEN);
            code = (code << 1) | (one ? 1 : 0);
        }
        return code - 1;
    }

    /** Leaves the reader at the first byte that the encoder did not write. */
    public void finish() {
        in.pad();
        in.skip(shifted + RangeEncoder.lastBytes(range) - 1);
    }
}
