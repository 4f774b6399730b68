package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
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

    /** What a waiting message costs in memory beyond its content. */
    private static final int OVERHEAD_BYTES = 64;

    private final InboundRate rate;
    private final Deque<Received> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private long receivedBytes;

    Inbox(Limits limits, long nowNanos) {
        this.rate = new InboundRate(limits, nowNanos);
    }

    /** Counts a message against the limits, and throws {@link Disconnected} if it passes one. */
    synchronized void charge(int bytes, long nowNanos) {
        if (bytes > Protocol.MAX_CLIENT_MESSAGE_BYTES) {
            throw BitReader.tooLarge("a message's size", bytes, Protocol.MAX_CLIENT_MESSAGE_BYTES);
        }
        rate.charge(bytes, nowNanos);
        receivedBytes += bytes;
    }

    synchronized void add(byte[] message) {
        waitingBytes += message.length + OVERHEAD_BYTES;
        if (waitingBytes > rate.burstBytes + OVERHEAD_BYTES * rate.burstMessages) {
            throw tooFast("more than the room can handle");
        }
        waiting.add(new Received(message, rate.heardNanos()));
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

    synchronized long receivedBytes() {
        return receivedBytes;
    }

    synchronized long heardNanos() {
        return rate.heardNanos();
    }
}
