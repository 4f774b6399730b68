package dev.sameworld.internal.simulation;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Draws the same numbers on every JVM. {@link Random} fixes the algorithms of its own methods, but not of those that it inherits:
 * their ranges differ between JDKs 17 and 25, and their distributions use {@code Math.exp}. So this builds them from the fixed ones.
 */
final class StepRandom extends Random {
    StepRandom(long seed) {
        super(seed);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return (int) nextLong(origin, bound);
    }

    @Override
    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        requireRange(origin, bound);
        long last = bound - origin - 1;
        long mask = last == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(last);
        long offset;
        do {
            offset = Long.rotateLeft(nextLong(), Integer.SIZE) & mask;
        } while (Long.compareUnsigned(offset, last) > 0);
        return origin + offset;
    }

    @Override
    public float nextFloat(float bound) {
        return nextFloat(0, bound);
    }

    @Override
    public float nextFloat(float origin, float bound) {
        return Math.min((float) nextDouble(origin, bound), Math.nextDown(bound));
    }

    @Override
    public double nextDouble(double bound) {
        return nextDouble(0, bound);
    }

    @Override
    public double nextDouble(double origin, double bound) {
        requireFiniteRange(origin, bound);
        double share = nextDouble();
        // The width itself may overflow, and rounding may carry the sum past either end.
        return Math.max(origin, Math.min(origin * (1 - share) + bound * share, Math.nextDown(bound)));
    }

    @Override
    public double nextGaussian(double mean, double deviation) {
        if (deviation < 0) {
            throw new IllegalArgumentException("a standard deviation cannot be negative, as " + deviation + " is");
        }
        return mean + deviation * nextGaussian();
    }

    @Override
    public double nextExponential() {
        return -StrictMath.log1p(-nextDouble());
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return ints(Long.MAX_VALUE, origin, bound);
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return longs(count, origin, bound).mapToInt(value -> (int) value);
    }

    @Override
    public LongStream longs(long origin, long bound) {
        return longs(Long.MAX_VALUE, origin, bound);
    }

    @Override
    public LongStream longs(long count, long origin, long bound) {
        requireRange(origin, bound);
        return turns(count).map(turn -> nextLong(origin, bound));
    }

    @Override
    public DoubleStream doubles(double origin, double bound) {
        return doubles(Long.MAX_VALUE, origin, bound);
    }

    @Override
    public DoubleStream doubles(long count, double origin, double bound) {
        requireFiniteRange(origin, bound);
        return turns(count).mapToDouble(turn -> nextDouble(origin, bound));
    }

    private static LongStream turns(long count) {
        if (count < 0) {
            throw new IllegalArgumentException("a stream cannot have " + count + " numbers");
        }
        return LongStream.range(0, count);
    }

    private static void requireFiniteRange(double origin, double bound) {
        if (!(Double.isFinite(origin) && Double.isFinite(bound) && origin < bound)) {
            throw noRange(origin, bound);
        }
    }

    private static void requireRange(long origin, long bound) {
        if (origin >= bound) {
            throw noRange(origin, bound);
        }
    }

    private static IllegalArgumentException noRange(Number origin, Number bound) {
        return new IllegalArgumentException(
                "a range must be finite and end above its start, not go from " + origin + " to " + bound);
    }
}
