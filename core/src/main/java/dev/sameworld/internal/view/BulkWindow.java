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

    /** On a link that is just full, a message takes this long to pass at 20 sends a second, with no queue before it. */
    private static final long FULL_NANOS = 50_000_000;

    private static final long QUEUING_NANOS = 75_000_000;

    private long size = LEAST_BYTES;
    private long sent;
    private long acknowledged;
    private long shrankAt;
    private long sentInEarlierUpdates;

    void startUpdate() {
        sentInEarlierUpdates = sent;
    }

    /** One update takes half at most, so that the next can follow it while its acknowledgement is on the way. */
    long room() {
        return Math.min(size - (sent - acknowledged), size / 2 - (sent - sentInEarlierUpdates));
    }

    long sent() {
        return sent;
    }

    void spend(long bytes) {
        sent += bytes;
    }

    /** @param queuedNanos how much longer than the quickest round trip this one took */
    void acknowledge(long total, long queuedNanos) {
        boolean wellUsed = sent - acknowledged >= size / 2;
        long gained = total - acknowledged;
        acknowledged = total;
        if (queuedNanos <= FULL_NANOS && wellUsed) {
            size = Math.min(MOST_BYTES, size + gained / (queuedNanos <= CLEAR_NANOS ? 2 : 12));
        } else if (queuedNanos > QUEUING_NANOS && acknowledged > shrankAt) {
            size = Math.max(LEAST_BYTES, size * 3 / 4);
            shrankAt = sent;
        }
    }
}
