package dev.sameworld.internal.replica;

import java.util.ArrayDeque;
import java.util.Deque;

/** Chooses the moment of the room's time to draw: just late enough that nearly every update has arrived by then. */
final class JitterBuffer {
    private static final int KEPT_SAMPLES = 64;
    private static final long KEPT_NANOS = 10_000_000_000L;
    private static final double COVERED = 0.95;
    private static final long MARGIN_NANOS = 5_000_000;
    private static final long MOST_BUFFER_NANOS = 500_000_000;

    /** Time runs this much fast or slow while the buffer adapts, unless it is so far off that it jumps. */
    private static final double SLEW = 0.1;

    private static final long JUMP_NANOS = 1_000_000_000;

    private record Sample(long arrivalNanos, long lagNanos) {}

    private final Deque<Sample> samples = new ArrayDeque<>();
    private boolean targetIsStale;
    private boolean started;
    private long targetNanos;

    /** This side's clock less the render time. */
    private long offsetNanos;

    private long advancedNanos;
    private long renderNanos = Long.MIN_VALUE;

    void hear(long roomNanos, long arrivalNanos) {
        samples.add(new Sample(arrivalNanos, arrivalNanos - roomNanos));
        if (samples.size() > KEPT_SAMPLES) {
            samples.remove();
        }
        targetIsStale = true;
    }

    /** Returns the render time, which never runs backwards. */
    long advance(long nowNanos) {
        if (samples.isEmpty()) {
            return renderNanos;
        }
        while (samples.size() > 1 && nowNanos - samples.element().arrivalNanos() > KEPT_NANOS) {
            samples.remove();
            targetIsStale = true;
        }
        if (targetIsStale) {
            long[] lags = samples.stream().mapToLong(Sample::lagNanos).sorted().toArray();
            long covering = lags[(int) Math.ceil(COVERED * lags.length) - 1];
            targetNanos = Math.min(covering + MARGIN_NANOS, lags[0] + MOST_BUFFER_NANOS);
            targetIsStale = false;
        }
        long error = targetNanos - offsetNanos;
        long most = (long) (SLEW * (nowNanos - advancedNanos));
        offsetNanos += !started || Math.abs(error) > JUMP_NANOS ? error : Math.max(-most, Math.min(most, error));
        started = true;
        advancedNanos = nowNanos;
        renderNanos = Math.max(renderNanos, nowNanos - offsetNanos);
        return renderNanos;
    }
}
