package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Carries one connection's messages from the network's thread to the room's, within its limits of size and rate. */
final class Inbox {
    @SuppressWarnings("ArrayRecordComponent")
    record Received(byte[] bytes, long arrivalNanos) {}

    /** A link that stalls delivers several seconds of messages at once. */
    private static final int BURST_SECONDS = 4;

    /** What a waiting message costs in memory beyond its content. */
    private static final int OVERHEAD_BYTES = 64;

    private final Limits limits;
    private final double burstBytes;
    private final Deque<Received> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private double messagesLeft;
    private double bytesLeft;
    private long heardNanos;

    Inbox(Limits limits, long nowNanos) {
        this.limits = limits;
        // A client may have a full window of commands in flight, and as much again in results.
        this.burstBytes = 2.0 * limits.maxCommandBytes() + limits.inboundBytesPerSecond();
        this.messagesLeft = (double) BURST_SECONDS * limits.inboundMessagesPerSecond();
        this.bytesLeft = burstBytes;
        this.heardNanos = nowNanos;
    }

    /** Counts a message against the limits, and throws {@link Disconnected} if it passes one. */
    synchronized void charge(int bytes, long nowNanos) {
        if (bytes > Protocol.MAX_CLIENT_MESSAGE_BYTES) {
            throw BitReader.tooLarge("a message's size", bytes, Protocol.MAX_CLIENT_MESSAGE_BYTES);
        }
        double seconds = (double) (nowNanos - heardNanos) / Ticks.NANOS_PER_SECOND;
        double messageRate = limits.inboundMessagesPerSecond();
        heardNanos = nowNanos;
        messagesLeft = Math.min(BURST_SECONDS * messageRate, messagesLeft + seconds * messageRate) - 1;
        bytesLeft = Math.min(burstBytes, bytesLeft + seconds * limits.inboundBytesPerSecond()) - bytes;
        if (messagesLeft < 0) {
            throw tooFast("more than " + limits.inboundMessagesPerSecond() + " messages a second");
        }
        if (bytesLeft < 0) {
            throw tooFast("more than " + limits.inboundBytesPerSecond() + " bytes a second");
        }
    }

    synchronized void add(byte[] message) {
        waitingBytes += message.length + OVERHEAD_BYTES;
        if (waitingBytes > burstBytes + (double) OVERHEAD_BYTES * BURST_SECONDS * limits.inboundMessagesPerSecond()) {
            throw tooFast("more than the room can handle");
        }
        waiting.add(new Received(message, heardNanos));
    }

    static Disconnected tooFast(String what) {
        return new Disconnected(Disconnected.Reason.TOO_FAST, "the client sent " + what);
    }

    /** All that has come so far. A tick takes it once, so a steady flood cannot keep the tick from ending. */
    synchronized List<Received> takeAll() {
        if (waiting.isEmpty()) {
            return List.of();
        }
        List<Received> taken = new ArrayList<>(waiting);
        waiting.clear();
        waitingBytes = 0;
        return taken;
    }

    synchronized long heardNanos() {
        return heardNanos;
    }
}
