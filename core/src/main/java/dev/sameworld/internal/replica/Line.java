package dev.sameworld.internal.replica;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.message.NodeList;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Close;
import dev.sameworld.internal.wire.Peer;
import dev.sameworld.internal.wire.Section;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the network's thread and the game's share: messages that wait for the next frame, and the right to send. It keeps
 * the connection alive by itself, so a game that stops drawing is not dropped.
 */
public final class Line {
    /** The largest message, section in parts or inflated data that a client accepts, and the most that may wait. */
    public static final int MAX_BYTES = 64 << 20;

    private static final int OVERHEAD_BYTES = 64;
    private static final byte NODES = Section.NODES.start().toBytes()[0];

    @SuppressWarnings("ArrayRecordComponent")
    record Received(byte[] bytes, long arrivalNanos) {}

    private final LongSupplier clock;
    private final Deque<Received> waiting = new ArrayDeque<>();

    /** Sending has a lock of its own, as an in-memory peer calls back from inside its own lock. */
    private final Object sending = new Object();

    private @Nullable Peer peer;
    private long waitingBytes;
    private @Nullable Disconnected ended;
    private volatile boolean closed;
    private volatile long heardNanos;
    private volatile long sentNanos;
    private volatile long keepAliveNanos = Long.MAX_VALUE;
    private long acknowledged;
    private @Nullable NodeList nodes;
    private volatile ByteCounts counts = new ByteCounts();

    public Line(LongSupplier clock) {
        this.clock = clock;
        this.heardNanos = clock.getAsLong();
    }

    public void connect(Peer server) {
        synchronized (sending) {
            peer = server;
        }
    }

    /** Takes a whole message from the server, and keeps the array. */
    public void receive(byte[] message) {
        long now = clock.getAsLong();
        heardNanos = now;
        counts.received.addAndGet(message.length);
        synchronized (this) {
            if (ended != null) {
                return;
            }
            if (message.length > 0 && message[0] == NODES) {
                note(new BitReader(message));
                return;
            }
            if (waitingBytes + message.length > MAX_BYTES) {
                end(BitReader.tooLarge("the size of the waiting messages", waitingBytes + message.length, MAX_BYTES));
                return;
            }
            waitingBytes += message.length + OVERHEAD_BYTES;
            waiting.add(new Received(message, now));
            notifyAll();
        }
        if (now - sentNanos >= keepAliveNanos) {
            synchronized (sending) {
                acknowledge(acknowledged);
            }
        }
    }

    /** The list may come at any time, and matters only once the link has ended. */
    private void note(BitReader in) {
        try {
            Section.read(in);
            nodes = NodeList.read(in);
            in.expectEnd();
        } catch (Disconnected why) {
            end(why);
        }
    }

    synchronized Optional<NodeList> nodes() {
        return Optional.ofNullable(nodes);
    }

    /** The link is over. What came before is still delivered. */
    public synchronized void end(Disconnected why) {
        if (ended == null) {
            ended = why;
        }
        notifyAll();
    }

    /** Blocks until there is something to handle, or for about this long. */
    @SuppressWarnings("WaitNotInLoop")
    public synchronized void await(long nanos) throws InterruptedException {
        if (closed || (waiting.isEmpty() && ended == null)) {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        }
    }

    synchronized int waitingCount() {
        return waiting.size();
    }

    /** For how long the next message has waited. */
    synchronized long longestWaitNanos() {
        return waiting.isEmpty() ? 0 : nanoTime() - waiting.element().arrivalNanos();
    }

    /** Drops all that waits but the last message, if that closes the connection or moves it. Returns whether it does. */
    synchronized boolean skipToFarewell() {
        Received last = waiting.peekLast();
        Section section = last == null || last.bytes().length == 0 ? null : Section.read(new BitReader(last.bytes()));
        boolean farewell = section == Section.CLOSE || section == Section.MOVED;
        while (farewell && waiting.size() > 1) {
            take();
        }
        return farewell;
    }

    boolean closed() {
        return closed;
    }

    synchronized Received take() {
        Received message = waiting.remove();
        waitingBytes -= message.bytes().length + OVERHEAD_BYTES;
        return message;
    }

    /** Throws {@link Disconnected} if the link has ended and all that it brought has been taken, or it has been silent. */
    synchronized void requireAlive(Duration longestSilence) {
        if (ended != null && waiting.isEmpty()) {
            throw ended;
        }
        if (nanoTime() - heardNanos >= longestSilence.toNanos()) {
            throw new Disconnected(
                    Disconnected.Reason.TIMED_OUT, "the server said nothing for " + longestSilence.toMillis() + " ms");
        }
    }

    long nanoTime() {
        return clock.getAsLong();
    }

    void countIn(ByteCounts totals) {
        counts = totals;
    }

    void keepAliveEvery(long nanos) {
        keepAliveNanos = nanos;
    }

    void acknowledge(long total) {
        synchronized (sending) {
            acknowledged = total;
            send(Section.ACK.start().uint(total).toBytes());
        }
    }

    void send(byte[] message) {
        synchronized (sending) {
            sentNanos = nanoTime();
            if (peer != null) {
                counts.sent.addAndGet(message.length);
                peer.send(message);
            }
        }
    }

    void close(Disconnected why) {
        closed = true;
        Peer server;
        synchronized (sending) {
            send(Close.encode(why));
            server = peer;
            peer = null;
        }
        if (server != null) {
            server.close();
        }
        synchronized (this) {
            end(why);
            waiting.clear();
        }
    }
}
