package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.room.Peer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.util.NetUtil;
import java.net.InetAddress;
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
public final class SocketPeer implements Peer {
    /** Twice the most that a game's client may leave unacknowledged, so an honest one never gets here. */
    private static final int MAX_UNWRITTEN_BYTES = 2 << 20;

    private final Lease lease;
    private final Channel channel;
    private final InetAddress client;
    private final AddressLimits addressLimits;
    private final Consumer<Disconnected> disconnect;
    private final Queue<ByteBuf> waiting = new ArrayDeque<>(2);
    private volatile boolean closing;
    private volatile @Nullable Disconnected reason;

    /** Only the event loop uses this. */
    private boolean closeWritten;

    SocketPeer(Lease lease, InetAddress client, AddressLimits addressLimits, Consumer<Disconnected> disconnect) {
        this.client = client;
        this.addressLimits = addressLimits;
        this.lease = lease;
        this.channel = lease.channel;
        this.disconnect = disconnect;
        channel.config().setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNWRITTEN_BYTES, MAX_UNWRITTEN_BYTES));
    }

    @Override
    public String clientAddress() {
        return NetUtil.toAddressString(client);
    }

    @Override
    public void countNewRoom() {
        addressLimits.countNewRoom(client);
    }

    @Override
    public void countCode(boolean right) {
        addressLimits.countCode(client, right);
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

    /** Puts the reason in WebSocket's own close frame, for a protocol that has no message for it. */
    public void close(Disconnected why) {
        reason = why;
        close();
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

    void ping() {
        writeAtOnce(Frames.ping());
    }

    void pong(ByteBuf ping) {
        writeAtOnce(Frames.pong(ping));
    }

    /** Runs on the event loop. Pings and pongs need not keep their place among messages. */
    private void writeAtOnce(ByteBuf frame) {
        channel.writeAndFlush(frame, channel.voidPromise());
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
            channel.writeAndFlush(closeFrame()).addListener(written -> lease.endOutput());
        } else {
            channel.flush();
            checkBacklog();
        }
    }

    private ByteBuf closeFrame() {
        Disconnected why = reason;
        if (why == null) {
            return Frames.close(WebSocketCloseStatus.NORMAL_CLOSURE, "");
        }
        WebSocketCloseStatus status = switch (why.reason()) {
            case SERVER_STOPPED -> WebSocketCloseStatus.ENDPOINT_UNAVAILABLE;
            case MALFORMED -> WebSocketCloseStatus.PROTOCOL_ERROR;
            case TOO_LARGE -> WebSocketCloseStatus.MESSAGE_TOO_BIG;
            default -> WebSocketCloseStatus.POLICY_VIOLATION;
        };
        return Frames.close(status, why.reason().code() + ": " + why.getMessage());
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
