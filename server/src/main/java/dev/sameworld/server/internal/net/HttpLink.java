package dev.sameworld.server.internal.net;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A socket that speaks HTTP: checks each request, and sends it to what answers it. */
final class HttpLink extends SimpleChannelInboundHandler<HttpObject> {
    private static final int MAX_REQUESTS = 1000;

    private final Sockets sockets;
    private final Lease lease;
    private final boolean serverFull;
    private int requests;
    private @Nullable Exchange latest;
    private @Nullable Exchange awaitingEnd;

    HttpLink(Sockets sockets, Lease lease, boolean serverFull) {
        this.sockets = sockets;
        this.lease = lease;
        this.serverFull = serverFull;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject message) {
        if (message instanceof HttpRequest request) {
            begin(request);
        }
        Exchange whole = awaitingEnd;
        if (message instanceof LastHttpContent && whole != null) {
            awaitingEnd = null;
            route(whole);
        }
    }

    private void begin(HttpRequest request) {
        if (latest != null && !latest.readyForNext()) {
            // Requests are never queued. HTTP has a client repeat those that a closed connection left unanswered.
            latest.makeLast();
            lease.ignoreInput();
            return;
        }
        Exchange exchange = new Exchange(lease, request);
        latest = exchange;
        if (++requests == MAX_REQUESTS || serverFull || !HttpUtil.isKeepAlive(request)) {
            exchange.makeLast();
        }
        Throwable unreadable = request.decoderResult().cause();
        if (unreadable instanceof TooLongHttpLineException) {
            exchange.refuse(HttpResponseStatus.REQUEST_URI_TOO_LONG, "the URL is too long");
        } else if (unreadable instanceof TooLongHttpHeaderException) {
            exchange.refuse(HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "the headers are too large");
        } else if (unreadable != null || !request.uri().startsWith("/")) {
            exchange.refuse(HttpResponseStatus.BAD_REQUEST, "that is not an HTTP request for a path");
        } else if (!request.method().equals(HttpMethod.GET) && !exchange.wantsHeadOnly()) {
            exchange.headers.set(HttpHeaderNames.ALLOW, "GET, HEAD");
            exchange.refuse(HttpResponseStatus.METHOD_NOT_ALLOWED, "only GET and HEAD are answered");
        } else if (request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING)
                || HttpUtil.getContentLength(request, 0L) != 0) {
            exchange.refuse(HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE, "a request may have no body");
        } else {
            awaitingEnd = exchange;
        }
    }

    private void route(Exchange exchange) {
        String path;
        try {
            path = new QueryStringDecoder(exchange.request.uri()).path();
        } catch (IllegalArgumentException e) {
            exchange.refuse(HttpResponseStatus.BAD_REQUEST, "the URL has a bad percent escape");
            return;
        }
        if (exchange.request.headers().containsValue(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)) {
            WebSocketLink.upgrade(sockets, exchange, path, serverFull);
        } else if (path.equals("/health")) {
            // A full server is a healthy one, and must not be restarted for it.
            Optional<String> problem = sockets.directory.problem();
            exchange.answer(
                    problem.isPresent() ? HttpResponseStatus.SERVICE_UNAVAILABLE : HttpResponseStatus.OK,
                    problem.orElse("ok"));
        } else if (serverFull) {
            exchange.refuse(HttpResponseStatus.SERVICE_UNAVAILABLE, "the server is full");
        } else {
            sockets.pageSender.send(exchange, path);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Sockets.Notice.STOPPING) {
            context.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        sockets.fail(context, cause);
    }
}
