package dev.sameworld.bench.swarm;

import dev.sameworld.bench.measure.FailedRun;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One server's light clients, on one thread. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Swarm implements AutoCloseable {
    /** What all its sockets have read. A plain socket has no framing, so each read counts as a message. */
    public record Heard(long bytes, long messages) {}

    /** Each client has a frame in one of these milliseconds, as real ones do not speak in unison. */
    private static final int FRAME_MILLIS = 16;

    private static final int JOINS_AT_ONCE = 50;
    private static final int JOIN_SECONDS = 60;
    private static final int QUIET_MILLIS = 3;
    private static final int MAX_MESSAGE_BYTES = 16 << 20;

    private final EventLoop loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()).next();
    private final Semaphore joinsAllowed = new Semaphore(JOINS_AT_ONCE);
    private final List<Speaker> speakers = new ArrayList<>();
    private final Runnable onLoss;
    private volatile @Nullable String failure;
    private long bytes;
    private long messages;
    private int millis;

    /** The action is run once, when the first client is lost. */
    public Swarm(Runnable onLoss) {
        this.onLoss = onLoss;
        loop.scheduleAtFixedRate(this::runFrames, 1, 1, TimeUnit.MILLISECONDS);
    }

    /** Starts a WebSocket client's join, once there are few enough under way. */
    public void join(URI address, Speaker speaker) throws InterruptedException {
        awaitJoins(1);
        connect(
                address.getPort(),
                new HttpClientCodec(),
                new HttpObjectAggregator(MAX_MESSAGE_BYTES),
                new WebSocketClientProtocolHandler(WebSocketClientProtocolConfig.newBuilder()
                        .webSocketUri(address)
                        .generateOriginHeader(false)
                        .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                        .handshakeTimeoutMillis(TimeUnit.SECONDS.toMillis(JOIN_SECONDS))
                        .build()),
                new WebSocketFrameAggregator(MAX_MESSAGE_BYTES),
                new Conversation(speaker));
    }

    /** Opens a plain socket that only reads. */
    public void listen(int port) {
        connect(port, new SimpleChannelInboundHandler<ByteBuf>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf read) {
                messages++;
            }
        });
    }

    public void awaitJoined() throws InterruptedException {
        awaitJoins(JOINS_AT_ONCE);
        joinsAllowed.release(JOINS_AT_ONCE);
    }

    /** Waits until messages have stopped coming. Throws if any client has been lost. */
    public Heard whenQuiet() {
        Heard before;
        Heard after = heardAfter(0);
        do {
            before = after;
            after = heardAfter(QUIET_MILLIS);
        } while (after.messages() != before.messages());
        requireWhole();
        return after;
    }

    private Heard heardAfter(int delayMillis) {
        return loop.schedule(() -> new Heard(bytes, messages), delayMillis, TimeUnit.MILLISECONDS)
                .syncUninterruptibly()
                .getNow();
    }

    private void awaitJoins(int count) throws InterruptedException {
        if (!joinsAllowed.tryAcquire(count, JOIN_SECONDS, TimeUnit.SECONDS)) {
            fail("its join took over " + JOIN_SECONDS + " s");
        }
        requireWhole();
    }

    public void requireWhole() {
        if (failure != null) {
            throw new FailedRun("a light client was lost, so the run does not count: " + failure);
        }
    }

    private void fail(String why) {
        if (failure == null) {
            failure = why;
            joinsAllowed.release(JOINS_AT_ONCE);
            onLoss.run();
        }
    }

    private void connect(int port, ChannelHandler... handlers) {
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline().addLast(new Counter()).addLast(handlers);
                    }
                })
                .connect("127.0.0.1", port)
                .addListener(connected -> {
                    if (!connected.isSuccess()) {
                        fail(connected.cause().toString());
                    }
                });
    }

    private void runFrames() {
        long now = System.nanoTime();
        millis = (millis + 1) % FRAME_MILLIS;
        for (int i = millis; i < speakers.size(); i += FRAME_MILLIS) {
            speakers.get(i).frame(now);
        }
    }

    @Override
    public void close() {
        loop.parent().shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }

    /** Stands first, so that it counts framing and control frames too. */
    private final class Counter extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object read) {
            bytes += ((ByteBuf) read).readableBytes();
            context.fireChannelRead(read);
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            fail("the server closed its socket");
            context.fireChannelInactive();
        }
    }

    private final class Conversation extends SimpleChannelInboundHandler<BinaryWebSocketFrame> {
        private final Speaker speaker;

        Conversation(Speaker speaker) {
            this.speaker = speaker;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                speaker.open(sent -> context.writeAndFlush(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(sent))));
                speakers.add(speaker);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, BinaryWebSocketFrame frame) {
            boolean joining = !speaker.joined();
            messages++;
            speaker.hear(frame.content());
            if (joining && speaker.joined()) {
                joinsAllowed.release();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(cause.toString());
        }
    }
}
