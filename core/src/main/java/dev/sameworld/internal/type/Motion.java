package dev.sameworld.internal.type;

import org.jspecify.annotations.Nullable;

/** Walks a component's lanes in step with its delta: hands out the motion predicted, and collects the motion seen. */
public final class Motion {
    /** Predicts and collects nothing. */
    public static final Motion NONE = new Motion(null, 0);

    private final long @Nullable [] predicted;
    private final long[] seen;
    private int lane;

    Motion(long @Nullable [] predicted, int lanes) {
        this.predicted = predicted;
        this.seen = new long[lanes];
    }

    long predicted() {
        return predicted == null ? 0 : predicted[lane];
    }

    void saw(long steps) {
        if (lane < seen.length) {
            seen[lane++] = steps;
        }
    }

    long[] seen() {
        return seen;
    }
}
