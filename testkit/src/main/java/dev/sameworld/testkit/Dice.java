package dev.sameworld.testkit;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** One stream of a trial's choices. */
final class Dice {
    static final long MILLI = 1_000_000;

    final Random random;

    private Dice(long seed) {
        random = new Random(seed);
    }

    /** The seed is stirred, as neighbours would otherwise begin with nearly the same draws. */
    static Dice of(long seed) {
        return new Dice(new SplittableRandom(seed).nextLong());
    }

    /** A stream of its own, so that one part's draws do not shift another's. */
    Dice fork() {
        return new Dice(random.nextLong());
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    /** Both ends are included. */
    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T anyOf(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    /** Each scale is as likely as another, so that both races and timeouts come up. */
    long nanosBetween(long leastMillis, long mostMillis) {
        double ratio = (double) mostMillis / leastMillis;
        return MILLI * (long) (leastMillis * StrictMath.pow(ratio, random.nextDouble()));
    }
}
