package dev.sameworld.internal.wire;

import java.util.Arrays;

/** Writes answers in as little as a hundredth of a bit each, if they are the likely ones. Its first bit is always 1. */
public final class RangeEncoder {
    static final long START = 1L << 31;
    static final long LEAST_RANGE = 1L << 24;

    private byte[] bytes = new byte[32];
    private int length;
    private long low = START;
    private long range = START;

    /** The chance is out of 4,096. */
    public void answer(int chanceOfYes, boolean yes) {
        narrow(chanceOfYes, yes ? 0 : -1);
    }

    private void narrow(int chanceOfYes, int ifNo) {
        long ofYes = (range >>> Odds.BITS) * chanceOfYes;
        low += ifNo & ofYes;
        range = ofYes + (ifNo & (range - 2 * ofYes));
        while (range < LEAST_RANGE) {
            shift();
        }
    }

    /** Answers by the odds at this place, which then learn from it. */
    public void answer(short[] odds, int place, boolean yes) {
        answerByMask(odds, place, yes ? 0 : -1);
    }

    /** As {@link Odds#after} takes it. */
    public void answerByMask(short[] odds, int place, int ifNo) {
        short before = odds[place];
        odds[place] = Odds.after(before, ifNo);
        narrow(Odds.ofYes(before), ifNo);
    }

    /** Exp-Golomb, with each of its bits an answer. It uses {@link Odds#FOR_A_NUMBER} odds from this place on. */
    public void number(short[] odds, int place, long number) {
        long code = number + 1;
        int digits = Long.SIZE - 1 - Long.numberOfLeadingZeros(code);
        for (int digit = 0; digit <= digits; digit++) {
            answer(odds, place + Math.min(digit, Odds.FOR_A_LENGTH - 1), digit < digits);
        }
        for (int left = digits; left > 0; left--) {
            boolean one = ((code >>> (left - 1)) & 1) != 0;
            if (digits <= Odds.MOST_LEARNED_DIGITS) {
                answer(odds, place + Odds.FOR_A_LENGTH + (1 << digits) + (int) (code >>> left), one);
            } else {
                answer(Odds.EVEN, one);
            }
        }
    }

    /** To within one. */
    public long bitLength() {
        return 8L * length + Long.numberOfLeadingZeros(range) - Integer.SIZE;
    }

    /** Ends in such a way that the answers are the same whatever follows, so no length need be sent. */
    public byte[] finish() {
        int last = lastBytes(range);
        long unit = 1L << (Integer.SIZE - Byte.SIZE * last);
        low = (low + unit - 1) & -unit;
        for (int i = 0; i < last; i++) {
            shift();
        }
        return Arrays.copyOf(bytes, length);
    }

    static int lastBytes(long range) {
        return range >= 2 * LEAST_RANGE ? 1 : 2;
    }

    private void shift() {
        if (length == bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * length);
        }
        boolean carry = low >>> Integer.SIZE != 0;
        for (int i = length - 1; carry; i--) {
            carry = ++bytes[i] == 0;
        }
        bytes[length++] = (byte) (low >>> 24);
        low = (low & (LEAST_RANGE - 1)) << Byte.SIZE;
        range <<= Byte.SIZE;
    }
}
