package dev.sameworld.server.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpRequestDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads requests within their bounds, and knows what they take in memory. */
final class RequestDecoder extends HttpRequestDecoder {
    static final int MAX_LINE_BYTES = 4096;
    static final int MAX_HEADER_BYTES = 16_384;

    /** A header may be sent in two. */
    private static final int BYTES_FOR_A_HEADER = 128;

    private @Nullable HttpMessage latest;
    private long latestBytes;
    private long largest;

    RequestDecoder() {
        super(new HttpDecoderConfig().setMaxInitialLineLength(MAX_LINE_BYTES).setMaxHeaderSize(MAX_HEADER_BYTES));
    }

    @Override
    protected HttpMessage createMessage(String[] line) throws Exception {
        HttpMessage request = super.createMessage(line);
        latest = request;
        latestBytes = 0;
        return request;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf bytes, List<Object> out) throws Exception {
        int start = bytes.readerIndex();
        super.decode(context, bytes, out);
        latestBytes += bytes.readerIndex() - start;
        int headers = latest == null ? 0 : latest.headers().size();
        // Netty keeps a copy of the longest line.
        largest = Math.max(largest, 2 * latestBytes + (long) BYTES_FOR_A_HEADER * headers);
    }

    /** A request is kept until the next, and what was grown for one is kept for good. */
    long heldBytes() {
        return largest + internalBuffer().capacity();
    }
}
