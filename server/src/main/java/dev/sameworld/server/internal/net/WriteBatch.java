package dev.sameworld.server.internal.net;

import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** What one tick sends, so that each event loop is woken once. */
public final class WriteBatch implements AutoCloseable {
    private static final ThreadLocal<@Nullable WriteBatch> CURRENT = new ThreadLocal<>();

    private final IdentityHashMap<EventLoop, List<SocketPeer>> peers = new IdentityHashMap<>(4);

    private WriteBatch() {}

    /** Until it is closed, it gathers all that this thread sends. */
    public static WriteBatch open() {
        WriteBatch batch = new WriteBatch();
        CURRENT.set(batch);
        return batch;
    }

    static @Nullable WriteBatch current() {
        return CURRENT.get();
    }

    /** A peer that is added twice finds nothing to write the second time. */
    synchronized void add(SocketPeer peer) {
        peers.computeIfAbsent(peer.loop(), loop -> new ArrayList<>()).add(peer);
    }

    @Override
    public void close() {
        CURRENT.set(null);

        flush();
    }

    /** Sends what has been gathered so far. Any thread may call it, for a tick that is held up. */
    public synchronized void flush() {
        peers.forEach(WriteBatch::handOver);
        peers.clear();
    }

    static void handOver(EventLoop loop, List<SocketPeer> peers) {
        try {
            loop.execute(() -> peers.forEach(SocketPeer::write));
        } catch (RejectedExecutionException stopped) {
            peers.forEach(SocketPeer::discard);
        }
    }
}
