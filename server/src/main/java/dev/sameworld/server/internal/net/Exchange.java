package dev.sameworld.server.internal.net;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.nio.charset.StandardCharsets;

/** One HTTP request and its response. It is used on the socket's event loop. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Exchange {
    final Lease lease;
    final HttpRequest request;
    final HttpHeaders headers = new DefaultHttpHeaders();
    private boolean answered;
    private boolean last;

    Exchange(Lease lease, HttpRequest request) {
        this.lease = lease;
        this.request = request;
    }

    boolean wantsHeadOnly() {
        return request.method().equals(HttpMethod.HEAD);
    }

    boolean readyForNext() {
        return answered && !last;
    }

    /** The connection ends with this response. */
    void makeLast() {
        last = true;
    }

    void refuse(HttpResponseStatus status, String why) {
        makeLast();
        answer(status, why);
    }

    void answer(HttpResponseStatus status, String line) {
        byte[] body = (line + "\n").getBytes(StandardCharsets.UTF_8);
        begin(status, "text/plain; charset=utf-8", body.length);
        end(wantsHeadOnly() ? new byte[0] : body);
    }

    void begin(HttpResponseStatus status, String contentType, long length) {
        headers.set(HttpHeaderNames.CONTENT_TYPE, contentType)
                .set(HttpHeaderNames.CONTENT_LENGTH, length)
                .set(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_CACHE)
                .set("x-content-type-options", "nosniff")
                .set(HttpHeaderNames.CONNECTION, last ? HttpHeaderValues.CLOSE : HttpHeaderValues.KEEP_ALIVE);
        lease.channel.write(new DefaultHttpResponse(HttpVersion.HTTP_1_1, status, headers));
    }

    /** Each piece of a response has a term of its own, so a large file may take as long as it keeps moving. */
    ChannelFuture write(byte[] piece) {
        lease.renew();
        return lease.channel.writeAndFlush(new DefaultHttpContent(Unpooled.wrappedBuffer(piece)));
    }

    void end(byte[] piece) {
        lease.renew();
        lease.channel
                .writeAndFlush(new DefaultLastHttpContent(Unpooled.wrappedBuffer(piece)))
                .addListener(written -> {
                    answered = true;
                    if (!written.isSuccess()) {
                        lease.channel.close();
                    } else if (last) {
                        lease.endOutput();
                    }
                });
    }
}
