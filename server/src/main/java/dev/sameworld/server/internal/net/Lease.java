package dev.sameworld.server.internal.net;

import dev.sameworld.internal.room.Abandonable;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How long a socket may stay open while no room is watching over it. It is used on the socket's event loop. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Lease {
    final SocketChannel channel;
    final InetAddress remoteAddress;
    private final long termNanos;
    private @Nullable Future<?> expiry;
    private @Nullable Abandonable queued;

    Lease(SocketChannel channel, InetAddress remoteAddress, Duration term) {
        this.channel = channel;
        this.remoteAddress = remoteAddress;
        this.termNanos = TimeUnit.NANOSECONDS.convert(term);
        channel.closeFuture().addListener(closed -> end());
    }

    private void end() {
        suspend();
        if (queued != null) {
            queued.abandon();
        }
    }

    /** For the one request under way. The work is forgotten if the socket closes before it begins. */
    Runnable whileOpen(Runnable work) {
        queued = new Abandonable(work);
        return queued;
    }

    /** The socket is closed a term from now, unless this is called again. */
    void renew() {
        suspend();
        if (channel.isOpen()) {
            expiry = channel.eventLoop().schedule(() -> channel.close(), termNanos, TimeUnit.NANOSECONDS);
        }
    }

    void suspend() {
        if (expiry != null) {
            expiry.cancel(false);
            expiry = null;
        }
    }

    /** Input is still read, as closing a socket that has some unread resets it, which can destroy our last words. */
    void ignoreInput() {
        if (channel.isOpen() && channel.pipeline().get(Discard.class) == null) {
            channel.pipeline().addFirst(new Discard());
        }
    }

    /** Call it when all is written. The peer has the rest of the term to read that and close. */
    void endOutput() {
        ignoreInput();
        SslHandler tls = tls();
        if (tls == null) {
            channel.shutdownOutput();
        } else {
            tls.closeOutbound().addListener(told -> channel.shutdownOutput());
        }
    }

    @Nullable
    SslHandler tls() {
        return channel.pipeline().get(SslHandler.class);
    }

    private static final class Discard extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object bytes) {
            ReferenceCountUtil.release(bytes);
        }
    }
}
