package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Bounds the bytes that a client has not acknowledged. Buffers along the way would otherwise fill with old state, where
 * it can no longer be merged, so the window shrinks as soon as they add delay.
 */
final class Window {
    private static final int LEAST_BYTES = 16 << 10;
    private static final int FIRST_BYTES = 64 << 10;
    private static final int MOST_BYTES = 1 << 20;
    private static final long TOLERATED_DELAY_NANOS = 150_000_000;

    /** A total that the client is due to acknowledge, and when it was reached. */
    private record Mark(long total, long bulk, long sentNanos) {}

    final BulkWindow bulk = new BulkWindow();

    private final Deque<Mark> marks = new ArrayDeque<>();
    private long size = FIRST_BYTES;
    private long sent;
    private long marked;
    private long acknowledged;
    private long quickestNanos = Long.MAX_VALUE;

    /** What was sent before the window last shrank says nothing about its new size. */
    private long shrankAt;

    long room() {
        return size - (sent - acknowledged);
    }

    void sent(int bytes, long nowNanos) {
        sent += bytes;
        if (sent - marked >= Protocol.ACK_EVERY_BYTES) {
            marked = sent;
            marks.add(new Mark(sent, bulk.sent(), nowNanos));
        }
    }

    void acknowledge(long total, long arrivalNanos) {
        if (total < acknowledged || total > sent) {
            throw BitReader.malformed("an acknowledgement of " + total + " bytes does not fit the " + sent + " sent");
        }
        boolean wellUsed = 2 * (sent - acknowledged) >= size;
        long gained = total - acknowledged;
        acknowledged = total;
        while (!marks.isEmpty() && marks.element().total() <= total) {
            Mark mark = marks.remove();
            if (mark.total() == total) {
                adapt(arrivalNanos - mark.sentNanos(), wellUsed ? gained : 0);
            }
            bulk.acknowledge(mark.bulk(), arrivalNanos - mark.sentNanos() - quickestNanos);
        }
    }

    private void adapt(long roundTripNanos, long growth) {
        quickestNanos = Math.min(quickestNanos, roundTripNanos);
        if (roundTripNanos - quickestNanos <= TOLERATED_DELAY_NANOS) {
            size = Math.min(MOST_BYTES, size + growth);
        } else if (acknowledged > shrankAt) {
            size = Math.max(LEAST_BYTES, size / 2);
            shrankAt = sent;
        }
    }
}
