package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.EmptyHttpHeaders;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketFrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A socket that speaks WebSocket: hands its messages to a receiver. */
final class WebSocketLink extends SimpleChannelInboundHandler<WebSocketFrame> {
    private static final String VERSION = "13";

    /** The decoder checks a frame's length before it waits for the content. It leaves closing to us, who say why. */
    private static final WebSocketDecoderConfig DECODING = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(Protocol.MAX_CLIENT_MESSAGE_BYTES)
            .allowExtensions(false)
            .closeOnProtocolViolation(false)
            .build();

    private final Sockets sockets;
    private final SocketPeer peer;
    private final FrameJoiner frames;
    private final FrameDecoder decoder = new FrameDecoder();

    /** Null until the upgrade is written, and for a client that is turned away. */
    private @Nullable Receiver receiver;

    private @Nullable Heartbeat heartbeat;

    private WebSocketLink(Sockets sockets, Exchange exchange) {
        this.sockets = sockets;
        this.peer = new SocketPeer(exchange.lease, exchange.admission.address(), sockets.addressLimits, this::close);
        this.frames = new FrameJoiner(sockets.limits.inboundMessagesPerSecond(), System.nanoTime());
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    static void upgrade(
            Sockets sockets, Exchange exchange, Function<SocketPeer, @Nullable Receiver> opened, Runnable failed) {
        HttpRequest request = exchange.request;
        if (!VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            failed.run();
            exchange.headers.set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION);
            exchange.refuse(HttpResponseStatus.UPGRADE_REQUIRED, "only WebSocket version " + VERSION + " is spoken");
            return;
        }
        FullHttpRequest whole = new DefaultFullHttpRequest(
                request.protocolVersion(),
                request.method(),
                request.uri(),
                Unpooled.EMPTY_BUFFER,
                request.headers(),
                EmptyHttpHeaders.INSTANCE);
        Channel channel = exchange.lease.channel;
        WebSocketLink link = new WebSocketLink(sockets, exchange);
        try {
            link.handshaker(request.uri()).handshake(channel, whole).addListener(written -> {
                if (written.isSuccess() && channel.isOpen()) {
                    link.open(exchange.lease, opened);
                } else {
                    failed.run();
                    channel.close();
                }
            });
        } catch (WebSocketHandshakeException e) {
            failed.run();
            exchange.refuse(HttpResponseStatus.BAD_REQUEST, "that is not a whole WebSocket handshake");
        }
    }

    private WebSocketServerHandshaker13 handshaker(String uri) {
        return new WebSocketServerHandshaker13(uri, null, DECODING) {
            @Override
            protected WebSocketFrameDecoder newWebsocketDecoder() {
                return decoder;
            }
        };
    }

    private static final class FrameDecoder extends WebSocket13FrameDecoder {
        FrameDecoder() {
            super(DECODING);
            // Netty would let a stream of frames grow the buffer to a megabyte or two.
            setDiscardAfterReads(1);
        }

        /** One byte of a frame keeps the whole buffer that it was read into. */
        long heldBytes() {
            return internalBuffer().capacity();
        }
    }

    private void open(Lease lease, Function<SocketPeer, @Nullable Receiver> opened) {
        // Messages are framed once for all who get them, so Netty's encoder has nothing to do.
        lease.channel.pipeline().remove(WebSocketFrameEncoder.class);
        lease.channel.pipeline().replace(HttpLink.class, null, this);
        lease.channel.pipeline().get(Holdings.class).upgrade(() -> decoder.heldBytes() + frames.heldBytes());
        lease.suspend();
        receiver = opened.apply(peer);
        if (receiver != null && receiver.needsPings()) {
            heartbeat = new Heartbeat(peer, sockets.limits.idleTimeout(), this::close);
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame frame) {
        if (receiver == null || peer.closing()) {
            return;
        }
        if (frame instanceof CloseWebSocketFrame) {
            receiver.lost();
            return;
        }
        try {
            byte[] message = frames.add(frame, System.nanoTime());
            if (message != null) {
                receiver.receive(message);
            } else if (frame instanceof PingWebSocketFrame) {
                peer.pong(frame.content());
            } else if (frame instanceof PongWebSocketFrame && heartbeat != null) {
                heartbeat.answered();
            } else if (frame instanceof TextWebSocketFrame) {
                receiver.receiveText();
            }
        } catch (Disconnected why) {
            close(why);
        }
    }

    private void close(Disconnected why) {
        if (receiver != null) {
            receiver.close(why);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (heartbeat != null) {
            heartbeat.stop();
        }
        if (receiver != null) {
            receiver.lost();
        }
    }

    /** A game's room that closed has told its clients by now. This is for all others. */
    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Sockets.Notice.STOPPING) {
            close(new Disconnected(Disconnected.Reason.SERVER_STOPPED, "the server has stopped"));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof CorruptedWebSocketFrameException corrupt)) {
            sockets.fail(context, cause);
        } else if (WebSocketCloseStatus.MESSAGE_TOO_BIG.equals(corrupt.closeStatus())) {
            close(FrameJoiner.tooLarge());
        } else {
            close(BitReader.malformed("a WebSocket frame is not valid: " + corrupt.getMessage()));
        }
    }
}
