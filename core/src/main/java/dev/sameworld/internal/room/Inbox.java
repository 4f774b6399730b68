package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries one connection's messages from the network's thread to the room's, within its limits of size and rate. It also keeps the
 * connection's account with the server's {@link Buffers}.
 */
final class Inbox {
    @SuppressWarnings("ArrayRecordComponent")
    record Received(byte[] bytes, long arrivalNanos) {}

    /** What a waiting message costs in memory beyond its content. */
    private static final int OVERHEAD_BYTES = 64;

    private final Limits limits;
    private final InboundRate rate;
    private final Buffers buffers;
    private final Buffers.Account account;
    private final Deque<Received> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private long otherBytes;
    private long receivedBytes;
    private boolean claimed;
    private boolean shut;
    private volatile @Nullable Disconnected dropped;

    /** @param drop ends the connection, if it comes to hold the most when the buffers are full */
    Inbox(Limits limits, Buffers buffers, Consumer<Disconnected> drop, long nowNanos) {
        this.limits = limits;
        this.rate = new InboundRate(limits, nowNanos);
        this.buffers = buffers;
        this.account = buffers.open(why -> {
            dropped = why;
            shut();
            drop.accept(why);
        });
    }

    /** Counts a message against the limits, and throws {@link Disconnected} if it passes one. */
    synchronized void charge(int bytes, long nowNanos) {
        if (bytes > Protocol.MAX_CLIENT_MESSAGE_BYTES) {
            throw BitReader.tooLarge("a message's size", bytes, Protocol.MAX_CLIENT_MESSAGE_BYTES);
        }
        rate.charge(bytes, nowNanos);
        receivedBytes += bytes;
    }

    void add(byte[] message) {
        synchronized (this) {
            if (shut) {
                return;
            }
            long bytes = waitingBytes + message.length + OVERHEAD_BYTES;
            if (bytes > rate.burstBytes + OVERHEAD_BYTES * rate.burstMessages) {
                throw tooFast("more than the room can handle: a whole burst is waiting"
                        + Bounds.cite("inboundBytesPerSecond", limits.inboundBytesPerSecond()));
            }
            waiting.add(new Received(message, rate.heardNanos()));
            waitingBytes = bytes;
            account.note(waitingBytes + otherBytes);
        }
        buffers.shed();
    }

    static Disconnected tooFast(String what) {
        return new Disconnected(Disconnected.Reason.TOO_FAST, "the client sent " + what);
    }

    synchronized int size() {
        return waiting.size();
    }

    synchronized @Nullable Received take() {
        Received next = waiting.poll();
        if (next != null) {
            waitingBytes -= next.bytes().length + OVERHEAD_BYTES;
            account.note(waitingBytes + otherBytes);
        }
        return next;
    }

    /** Says what else the server holds for the connection. The caller must hold no lock. */
    void holdBesides(long bytes) {
        boolean leapt;
        synchronized (this) {
            otherBytes = bytes;
            leapt = account.note(waitingBytes + otherBytes);
        }
        if (leapt) {
            buffers.shed(account);
        } else {
            buffers.shed();
        }
    }

    /** Null unless the connection has been dropped for what it holds. */
    @Nullable
    Disconnected dropped() {
        return dropped;
    }

    /** For a request to join, which may have to wait for the authenticator or for its room. */
    void holdUntilClaimed(long bytes) {
        synchronized (this) {
            otherBytes = claimed ? otherBytes : bytes;
            account.note(waitingBytes + otherBytes);
        }
        buffers.shed();
    }

    /** A room will read it, even after the link has ended, and then close it. */
    synchronized void claim() {
        claimed = true;
        otherBytes = 0;
        account.note(waitingBytes);
        account.admit();
    }

    synchronized void closeUnlessClaimed() {
        if (!claimed) {
            close();
        }
    }

    synchronized void close() {
        shut();
        account.close();
    }

    /** Nothing later is taken either, so the room never sees a gap. */
    private synchronized void shut() {
        shut = true;
        waiting.clear();
        waitingBytes = 0;
        account.note(otherBytes);
    }

    synchronized long receivedBytes() {
        return receivedBytes;
    }

    synchronized long heardNanos() {
        return rate.heardNanos();
    }
}
