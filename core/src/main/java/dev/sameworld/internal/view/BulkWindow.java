package dev.sameworld.internal.view;

/**
 * Bounds the bytes of terrain that a client has not acknowledged. There is always more terrain, so it would fill any buffer on the
 * way. This window gives up speed at the first sign of a queue, well before {@link Window} does.
 */
final class BulkWindow {
    /** More than a client lets pass without acknowledging. It takes 50 ms at 1 Mbit/s. */
    private static final int LEAST_BYTES = 6 << 10;

    private static final int MOST_BYTES = 512 << 10;
    private static final long CLEAR_NANOS = 20_000_000;
    private static final long QUEUING_NANOS = 45_000_000;

    private long size = LEAST_BYTES;
    private long sent;
    private long acknowledged;
    private long shrankAt;

    long room() {
        return size - (sent - acknowledged);
    }

    long sent() {
        return sent;
    }

    void spend(long bytes) {
        sent += bytes;
    }

    /** @param queuedNanos how much longer than the quickest round trip this one took */
    void acknowledge(long total, long queuedNanos) {
        boolean wellUsed = 2 * (sent - acknowledged) >= size;
        long gained = total - acknowledged;
        acknowledged = total;
        if (queuedNanos <= CLEAR_NANOS && wellUsed) {
            size = Math.min(MOST_BYTES, size + gained / 2);
        } else if (queuedNanos > QUEUING_NANOS && acknowledged > shrankAt) {
            size = Math.max(LEAST_BYTES, size * 2 / 3);
            shrankAt = sent;
        }
    }
}
