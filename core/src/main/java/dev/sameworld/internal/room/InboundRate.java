package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.wire.Bounds;

/** Holds one peer to the limits on messages and bytes a second. Calls must not overlap. */
public final class InboundRate {
    /** A link that stalls delivers several seconds of messages at once. */
    private static final int BURST_SECONDS = 4;

    final double burstMessages;
    final double burstBytes;
    private final Limits limits;
    private double messagesLeft;
    private double bytesLeft;
    private long heardNanos;

    public InboundRate(Limits limits, long nowNanos) {
        this.limits = limits;
        this.burstMessages = (double) BURST_SECONDS * limits.inboundMessagesPerSecond();
        // A client may have a full window of commands in flight, and as much again in results.
        this.burstBytes = 2.0 * limits.maxCommandBytes() + limits.inboundBytesPerSecond();
        this.messagesLeft = burstMessages;
        this.bytesLeft = burstBytes;
        this.heardNanos = nowNanos;
    }

    /** Counts a message against the limits, and throws {@link Disconnected} if it passes one. */
    public void charge(int bytes, long nowNanos) {
        double seconds = (double) (nowNanos - heardNanos) / Ticks.NANOS_PER_SECOND;
        heardNanos = nowNanos;
        messagesLeft = Math.min(burstMessages, messagesLeft + seconds * limits.inboundMessagesPerSecond()) - 1;
        bytesLeft = Math.min(burstBytes, bytesLeft + seconds * limits.inboundBytesPerSecond()) - bytes;
        if (messagesLeft < 0) {
            throw Inbox.tooFast(
                    "too many messages" + Bounds.cite("inboundMessagesPerSecond", limits.inboundMessagesPerSecond()));
        }
        if (bytesLeft < 0) {
            throw Inbox.tooFast(
                    "too many bytes" + Bounds.cite("inboundBytesPerSecond", limits.inboundBytesPerSecond()));
        }
    }

    long heardNanos() {
        return heardNanos;
    }
}
