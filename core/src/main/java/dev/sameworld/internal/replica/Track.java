package dev.sameworld.internal.replica;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.prediction.Pen;
import java.util.Arrays;

/** The recent values of one smoothed component of one entity, oldest first. There are seldom more than three. */
final class Track {
    /** More than the jitter buffer holds back at any usual rate. */
    private static final int MOST_SAMPLES = 128;

    private final int period;
    private long[] ticks = new long[4];
    private Object[] values = new Object[4];
    private int count = 1;

    Track(int period, long tick, Object value) {
        this.period = period;
        ticks[0] = tick;
        values[0] = value;
    }

    void add(long tick, Object value) {
        if (tick > ticks[count - 1]) {
            if (count == MOST_SAMPLES) {
                dropOldest();
            } else if (count == ticks.length) {
                ticks = Arrays.copyOf(ticks, 2 * count);
                values = Arrays.copyOf(values, 2 * count);
            }
            ticks[count++] = tick;
        }
        values[count - 1] = value;
    }

    /** Drops the samples that have been passed, and returns whether there is further to go. */
    boolean advance(double renderTick) {
        while (count > 1 && ticks[1] <= drawnTick(renderTick)) {
            dropOldest();
        }
        return count > 1;
    }

    /** Once {@link #advance} has said that there is further to go. */
    <T> T draw(ComponentType type, double renderTick, Pen<T> pen) {
        // A longer gap was a rest, and the movement began only in its last period.
        long start = Math.max(ticks[0], ticks[1] - period);
        double fraction = (drawnTick(renderTick) - start) / (ticks[1] - start);
        return fraction <= 0 ? pen.hold(type, values[0]) : pen.blend(type, values[0], values[1], fraction);
    }

    /** A period behind, because the sample to head for is sent that much later than the one before it. */
    private double drawnTick(double renderTick) {
        return renderTick - period;
    }

    private void dropOldest() {
        count--;
        for (int i = 0; i < count; i++) {
            ticks[i] = ticks[i + 1];
            values[i] = values[i + 1];
        }
    }
}
