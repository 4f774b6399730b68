package dev.sameworld.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.prediction.Pen;
import org.jspecify.annotations.Nullable;

/** The recent values of one smoothed component of one entity, oldest first. There are seldom more than three. */
final class Track {
    /** More than the jitter buffer holds back at any usual rate. */
    private static final int MOST_SAMPLES = 128;

    /** It is made just after its value, and so lies beside it in memory, which an array of them would not. */
    private static final class Sample {
        final long tick;
        Object value;

        @Nullable
        Sample next;

        Sample(long tick, Object value) {
            this.tick = tick;
            this.value = value;
        }
    }

    private final int period;
    private Sample oldest;
    private Sample newest;
    private int count = 1;

    Track(int period, long tick, Object value) {
        this.period = period;
        this.oldest = new Sample(tick, value);
        this.newest = oldest;
    }

    void add(long tick, Object value) {
        if (tick <= newest.tick) {
            newest.value = value;
            return;
        } else if (count == MOST_SAMPLES) {
            dropOldest();
        }
        Sample sample = new Sample(tick, value);
        newest.next = sample;
        newest = sample;
        count++;
    }

    /** Drops the samples that have been passed, and returns whether there is further to go. */
    boolean advance(double renderTick) {
        while (oldest.next != null && oldest.next.tick <= drawnTick(renderTick)) {
            dropOldest();
        }
        return count > 1;
    }

    /** Once {@link #advance} has said that there is further to go. */
    <T> T draw(ComponentType type, double renderTick, Pen<T> pen) {
        Sample goal = requireNonNull(oldest.next);
        // A longer gap was a rest, and the movement began only in its last period.
        long start = Math.max(oldest.tick, goal.tick - period);
        double fraction = (drawnTick(renderTick) - start) / (goal.tick - start);
        return fraction <= 0 ? pen.hold(type, oldest.value) : pen.blend(type, oldest.value, goal.value, fraction);
    }

    /** A period behind, because the sample to head for is sent that much later than the one before it. */
    private double drawnTick(double renderTick) {
        return renderTick - period;
    }

    private void dropOldest() {
        Sample dropped = oldest;
        oldest = requireNonNull(dropped.next);
        // Or one that has grown old would keep all later ones from a young collection.
        dropped.next = null;
        count--;
    }
}
