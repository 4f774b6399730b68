package dev.sameworld.cli.bots;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a script's values are drawn from: chance, and what one bot sees. */
interface Dice {
    /** From 0 to 1. */
    double fraction();

    /** An entity in view that has the component, or any if that is null. It is 0 if there is none. */
    default long entity(@Nullable String component) {
        return 0;
    }

    default long avatar() {
        return 0;
    }

    default long player() {
        return 0;
    }

    default <T> T among(List<T> choices) {
        return choices.get((int) between(0, choices.size() - 1));
    }

    /** Both ends may come. */
    default long between(long low, long high) {
        double span = (double) high - (double) low;
        double offset = Math.floor(fraction() * (span + 1));
        return offset >= span ? high : offset < Long.MAX_VALUE ? low + (long) offset : (long) (low + offset);
    }

    default double within(double low, double high) {
        double share = fraction();
        return Math.max(low, Math.min(high, low * (1 - share) + high * share));
    }
}
