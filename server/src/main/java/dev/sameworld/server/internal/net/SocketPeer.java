package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.room.Peer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of a WebSocket. Frames from every thread wait in one queue, so their order holds whichever thread's
 * hand-over reaches the event loop first.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class SocketPeer implements Peer {
    /** Twice the most that a client may leave unacknowledged, so only one that acknowledges unread bytes gets here. */
    private static final int MAX_UNWRITTEN_BYTES = 2 << 20;

    private final Lease lease;
    private final Channel channel;
    private final Consumer<Disconnected> disconnect;
    private final Queue<ByteBuf> waiting = new ArrayDeque<>(2);
    private volatile boolean closing;

    /** Only the event loop uses this. */
    private boolean closeWritten;

    SocketPeer(Lease lease, Consumer<Disconnected> disconnect) {
        this.lease = lease;
        this.channel = lease.channel;
        this.disconnect = disconnect;
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNWRITTEN_BYTES, MAX_UNWRITTEN_BYTES));
    }

    @Override
    public void send(byte[] message) {
        WriteBatch batch = WriteBatch.current();
        ByteBuf frame = batch == null ? Frames.binary(message) : batch.frame(message);
        synchronized (this) {
            waiting.add(frame);
        }
        askToWrite(batch);
    }

    @Override
    public void close() {
        closing = true;
        askToWrite(WriteBatch.current());
    }

    private void askToWrite(@Nullable WriteBatch batch) {
        if (batch == null) {
            WriteBatch.handOver(loop(), List.of(this));
        } else {
            batch.add(this);
        }
    }

    boolean closing() {
        return closing;
    }

    EventLoop loop() {
        return channel.eventLoop();
    }

    /** Runs on the event loop. A pong need not keep its place among messages. */
    void pong(ByteBuf ping) {
        channel.writeAndFlush(Frames.pong(ping), channel.voidPromise());
        checkBacklog();
    }

    /** Runs on the event loop, and makes one socket write of all that waits. */
    void write() {
        // Read first, so that everything that was sent before the close is in the queue.
        boolean last = closing;
        if (closeWritten || !channel.isActive()) {
            discard();
            return;
        }
        for (ByteBuf frame; (frame = next()) != null; ) {
            channel.write(frame, channel.voidPromise());
        }
        if (last) {
            closeWritten = true;
            lease.ignoreInput();
            lease.renew();
            channel.writeAndFlush(Frames.close()).addListener(written -> lease.endOutput());
        } else {
            channel.flush();
            checkBacklog();
        }
    }

    private void checkBacklog() {
        if (!channel.isWritable() && channel.isActive()) {
            disconnect.accept(new Disconnected(Disconnected.Reason.TOO_SLOW, "the client has stopped reading"));
        }
    }

    void discard() {
        for (ByteBuf frame; (frame = next()) != null; ) {
            frame.release();
        }
    }

    private synchronized @Nullable ByteBuf next() {
        return waiting.poll();
    }
}
