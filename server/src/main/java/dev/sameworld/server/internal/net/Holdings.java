package dev.sameworld.server.internal.net;

import dev.sameworld.internal.room.Buffers;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import java.util.function.LongSupplier;

/**
 * Keeps one socket's account with the server's {@link Buffers}: what has come in part, and what the peer has yet to take. It is
 * first in the pipeline, and so weighs them after every read and every write. It is used on the socket's event loop.
 */
final class Holdings extends ChannelDuplexHandler {
    private final Buffers.Account account;
    private LongSupplier ofTls = () -> 0;
    private LongSupplier ofProtocol;

    @SuppressWarnings("FutureReturnValueIgnored")
    Holdings(Sockets sockets, Channel channel, LongSupplier ofRequests) {
        this.ofProtocol = ofRequests;
        // A reason would only queue behind what has to go, so the log has it.
        this.account = sockets.buffers.open(why -> {
            sockets.advise("A socket was cut off: {}", why.getMessage());
            channel.close();
        });
        channel.closeFuture().addListener(closed -> account.close());
    }

    void countTls(LongSupplier held) {
        ofTls = held;
    }

    void upgrade(LongSupplier ofFrames) {
        ofProtocol = ofFrames;
        account.admit();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        context.fireChannelReadComplete();
        weigh(context.channel());
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        context.flush();
        weigh(context.channel());
    }

    private void weigh(Channel channel) {
        if (channel.isActive()) {
            account.hold(ofTls.getAsLong() + ofProtocol.getAsLong() + unwrittenBytes(channel));
        }
    }

    /** Netty tells it only as the distance to a water mark. */
    private static long unwrittenBytes(Channel channel) {
        long headroom = channel.bytesBeforeUnwritable();
        if (headroom > 0) {
            return Math.max(0, channel.config().getWriteBufferHighWaterMark() - headroom);
        }
        long excess = channel.bytesBeforeWritable();
        boolean outputEnded = excess == Long.MAX_VALUE;
        return outputEnded ? 0 : channel.config().getWriteBufferLowWaterMark() + excess;
    }
}
