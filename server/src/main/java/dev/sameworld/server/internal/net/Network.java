package dev.sameworld.server.internal.net;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.tls.Certificate;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The listening socket and its event loops. */
public final class Network {
    private static final int MAX_EVENT_LOOPS = 8;
    private static final int MAX_WAITING_HANDSHAKES = 1024;
    private static final Duration GOODBYE_WAIT = Duration.ofSeconds(2);
    private static final Duration LOOPS_WAIT = Duration.ofSeconds(1);

    private final EventLoopGroup loops;
    private final Sockets sockets;
    private final Channel listener;
    private final URI address;
    private final ScheduledExecutorService renewals;
    private final ThreadPoolExecutor handshakes;

    public Network(String host, int port, Limits limits, Service service, ThreadFactory loopThreads) {
        this(host, port, limits, Entrance.OPEN, service, loopThreads);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public Network(
            String host, int port, Limits limits, Entrance entrance, Service service, ThreadFactory loopThreads) {
        Endpoint endpoint = Endpoint.resolve(host, port);
        boolean epoll = Epoll.isAvailable();
        // Half of the processors, as the rooms need the rest.
        int loopCount =
                Math.max(1, Math.min(MAX_EVENT_LOOPS, Runtime.getRuntime().availableProcessors() / 2));
        loops = new MultiThreadIoEventLoopGroup(
                loopCount, loopThreads, epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
        // It makes no thread until it has work. If that piles up, the event loops join in, and so read no more for a
        // while.
        handshakes = new ThreadPoolExecutor(
                loopCount,
                loopCount,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(MAX_WAITING_HANDSHAKES),
                loopThreads,
                new ThreadPoolExecutor.CallerRunsPolicy());
        sockets = new Sockets(service, limits, entrance, handshakes);
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(sockets)
                .bind(endpoint.socketAddress())
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stopLoops(loops);
            throw endpoint.explain(bound.cause());
        }
        listener = bound.channel();
        address = endpoint.httpAddress(
                ((InetSocketAddress) listener.localAddress()).getPort(), entrance.certificate() != null);
        loops.scheduleWithFixedDelay(new Chore("the sweep", service::sweep), 1, 1, TimeUnit.SECONDS);
        // It makes no thread until it has work, and reads files, which an event loop must not wait for.
        renewals = Executors.newSingleThreadScheduledExecutor(loopThreads);
        Certificate certificate = entrance.certificate();
        if (certificate != null) {
            renewals.scheduleWithFixedDelay(
                    new Chore("renewing the certificate", certificate::refresh), 1, 1, TimeUnit.SECONDS);
        }
    }

    public URI address() {
        return address;
    }

    public boolean onEveryInterface() {
        return ((InetSocketAddress) listener.localAddress()).getAddress().isAnyLocalAddress();
    }

    public void stopListening() {
        listener.close().awaitUninterruptibly(LOOPS_WAIT.toMillis());
    }

    /** Gives clients a moment to read their last words, then cuts off those that are left. */
    public void close() throws InterruptedException {
        renewals.shutdown();
        sockets.dismissAll(GOODBYE_WAIT);
        handshakes.shutdownNow();
        stopLoops(loops);
        sockets.service.close();
    }

    private static void stopLoops(EventLoopGroup loops) {
        loops.shutdownGracefully(0, LOOPS_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .awaitUninterruptibly(LOOPS_WAIT.toMillis());
    }
}
