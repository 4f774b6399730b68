package dev.sameworld.server.internal.net;

import dev.sameworld.Limits;
import dev.sameworld.internal.room.ErrorLog;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Admits and counts every socket, whatever it goes on to be, and holds what they share. */
final class Sockets extends ChannelInitializer<SocketChannel> {
    /** Sent down each socket's pipeline. */
    enum Notice {
        STOPPING
    }

    /** Sockets past the limit that are kept for long enough to be told so. */
    private static final int MAX_TURNED_AWAY = 64;

    private static final int MAX_REQUEST_LINE_BYTES = 4096;
    private static final int MAX_HEADER_BYTES = 16_384;

    final Service service;
    final Limits limits;
    private final ErrorLog errors = new ErrorLog();
    private final Set<Channel> admitted = new HashSet<>();
    private final Set<Channel> turnedAway = new HashSet<>();

    Sockets(Service service, Limits limits) {
        this.service = service;
        this.limits = limits;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    protected void initChannel(SocketChannel channel) {
        boolean full;
        synchronized (this) {
            full = admitted.size() >= limits.maxConnections();
            if (full && turnedAway.size() >= MAX_TURNED_AWAY) {
                channel.close();
                return;
            }
            (full ? turnedAway : admitted).add(channel);
        }
        channel.closeFuture().addListener(closed -> release(channel));
        HttpDecoderConfig bounds = new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_REQUEST_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES);
        Lease lease = new Lease(channel, limits.handshakeTimeout());
        lease.renew();
        channel.pipeline()
                .addLast(new HttpRequestDecoder(bounds), new HttpResponseEncoder(), new HttpLink(this, lease, full));
    }

    private synchronized void release(Channel channel) {
        admitted.remove(channel);
        turnedAway.remove(channel);
        notifyAll();
    }

    /** A socket that breaks is routine. Anything else is a fault of ours. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void fail(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException)) {
            errors.report("the network", "a connection", cause);
        }
        context.close();
    }

    void dismissAll(Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        synchronized (this) {
            for (Set<Channel> open : List.of(admitted, turnedAway)) {
                open.forEach(channel -> channel.pipeline().fireUserEventTriggered(Notice.STOPPING));
            }
            while (!admitted.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        }
    }
}
