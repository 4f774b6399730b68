package dev.sameworld.server.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import java.nio.charset.StandardCharsets;

/** A server's WebSocket frames (RFC 6455, section 5.2), in direct buffers that a socket takes as they are. */
final class Frames {
    private static final int FINAL = 0x80;
    private static final int BINARY = 2;
    private static final int CLOSE = 8;
    private static final int PING = 9;
    private static final int PONG = 10;
    private static final int SHORT_LENGTH_FOLLOWS = 126;
    private static final int LONG_LENGTH_FOLLOWS = 127;
    static final int MAX_HEADER_BYTES = 10;
    private static final int MAX_REASON_BYTES = 123;

    private Frames() {}

    static ByteBuf binary(byte[] message) {
        return header(BINARY, message.length).writeBytes(message);
    }

    static void writeBinary(ByteBuf frame, byte[] message) {
        writeHeader(frame, BINARY, message.length).writeBytes(message);
    }

    static ByteBuf ping() {
        return header(PING, 0);
    }

    static ByteBuf pong(ByteBuf ping) {
        return header(PONG, ping.readableBytes()).writeBytes(ping);
    }

    /** The reason goes as ASCII, which can be cut anywhere. */
    static ByteBuf close(WebSocketCloseStatus status, String reason) {
        byte[] words = reason.getBytes(StandardCharsets.US_ASCII);
        int length = Math.min(words.length, MAX_REASON_BYTES);
        return header(CLOSE, Short.BYTES + length).writeShort(status.code()).writeBytes(words, 0, length);
    }

    private static ByteBuf header(int opcode, int length) {
        return writeHeader(ByteBufAllocator.DEFAULT.directBuffer(MAX_HEADER_BYTES + length), opcode, length);
    }

    private static ByteBuf writeHeader(ByteBuf frame, int opcode, int length) {
        frame.writeByte(FINAL | opcode);
        if (length < SHORT_LENGTH_FOLLOWS) {
            return frame.writeByte(length);
        } else if (length <= 0xFFFF) {
            return frame.writeByte(SHORT_LENGTH_FOLLOWS).writeShort(length);
        }
        return frame.writeByte(LONG_LENGTH_FOLLOWS).writeLong(length);
    }
}
