package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import org.jspecify.annotations.Nullable;

/** A socket that speaks HTTP: checks each request, and gives it whole to the service. */
@SuppressWarnings("FutureReturnValueIgnored")
final class HttpLink extends SimpleChannelInboundHandler<HttpObject> {
    private static final int MAX_REQUESTS = 1000;

    private final Sockets sockets;
    private final Lease lease;
    private final @Nullable Disconnected turnedAway;
    private int requests;
    private @Nullable Exchange latest;
    private @Nullable Exchange awaitingEnd;

    HttpLink(Sockets sockets, Lease lease, @Nullable Disconnected turnedAway) {
        this.sockets = sockets;
        this.lease = lease;
        this.turnedAway = turnedAway;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (message instanceof HttpRequest request) {
            begin(request);
        }
        if (message instanceof HttpContent content && awaitingEnd != null) {
            read(awaitingEnd, content);
        }
    }

    private void begin(HttpRequest request) {
        if (latest != null && !latest.readyForNext()) {
            // Requests are never queued. HTTP has a client repeat those that a closed connection left unanswered.
            latest.makeLast();
            lease.ignoreInput();
            return;
        }
        Exchange exchange = new Exchange(sockets, lease, request, turnedAway);
        latest = exchange;
        if (++requests == MAX_REQUESTS || exchange.serverFull || !HttpUtil.isKeepAlive(request)) {
            exchange.makeLast();
        }
        Throwable unreadable = request.decoderResult().cause();
        if (unreadable instanceof TooLongHttpLineException) {
            exchange.refuse(
                    HttpResponseStatus.REQUEST_URI_TOO_LONG,
                    "the URL is too long: its line has more than " + RequestDecoder.MAX_LINE_BYTES + " bytes");
        } else if (unreadable instanceof TooLongHttpHeaderException) {
            exchange.refuse(
                    HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE,
                    "the headers have more than " + RequestDecoder.MAX_HEADER_BYTES + " bytes");
        } else if (unreadable != null || !request.uri().startsWith("/")) {
            exchange.refuse(HttpResponseStatus.BAD_REQUEST, "that is not an HTTP request for a path");
        } else if (sockets.entrance.certificate() != null && lease.tls() == null) {
            exchange.refuse(HttpResponseStatus.BAD_REQUEST, "this port speaks TLS; use https:// or wss://");
        } else if (sockets.service.screen(exchange)) {
            awaitBody(exchange);
        }
    }

    private void awaitBody(Exchange exchange) {
        HttpRequest request = exchange.request;
        long leastBytes = request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING)
                ? 1
                : HttpUtil.getContentLength(request, 0L);
        if (leastBytes > sockets.service.maxBodyBytes()) {
            refuseBody(exchange);
            return;
        }
        awaitingEnd = exchange;
        if (leastBytes > 0 && HttpUtil.is100ContinueExpected(request)) {
            lease.channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    private void read(Exchange exchange, HttpContent content) {
        awaitingEnd = null;
        if (content.decoderResult().isFailure()) {
            exchange.refuse(HttpResponseStatus.BAD_REQUEST, "the body's chunks are not valid");
        } else if (exchange.body.size() + content.content().readableBytes() > sockets.service.maxBodyBytes()) {
            refuseBody(exchange);
        } else {
            exchange.body.writeBytes(ByteBufUtil.getBytes(content.content()));
            if (content instanceof LastHttpContent) {
                sockets.service.answer(exchange);
            } else {
                awaitingEnd = exchange;
            }
        }
    }

    private void refuseBody(Exchange exchange) {
        int most = sockets.service.maxBodyBytes();
        exchange.refuse(
                HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
                most == 0 ? "a request may have no body" : "a request's body may have " + most + " bytes at most");
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Sockets.Notice.STOPPING) {
            context.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof CorruptedWebSocketFrameException) {
            // It came with the request to upgrade, before there was a WebSocket to tell.
            context.close();
        } else {
            sockets.fail(context, cause);
        }
    }
}
