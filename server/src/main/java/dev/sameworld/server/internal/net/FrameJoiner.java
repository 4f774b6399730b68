package dev.sameworld.server.internal.net;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.wire.Protocol;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Makes messages of one client's frames. Its receiver limits the rate of messages, and this that of all other frames. */
final class FrameJoiner {
    /** A link that stalls delivers several seconds of frames at once. */
    private static final double BURST_SECONDS = 4;

    private final int framesPerSecond;
    private double framesLeft;
    private long chargedNanos;
    private @Nullable ByteArrayOutputStream fragments;
    private boolean inText;

    FrameJoiner(int framesPerSecond, long nowNanos) {
        this.framesPerSecond = framesPerSecond;
        this.framesLeft = BURST_SECONDS * framesPerSecond;
        this.chargedNanos = nowNanos;
    }

    /**
     * Returns the binary message that the frame completes, if any. Netty has checked that fragments come in order.
     *
     * @throws Disconnected if the frame passes a limit
     */
    byte @Nullable [] add(WebSocketFrame frame, long nowNanos) {
        if (frame instanceof PingWebSocketFrame || frame instanceof PongWebSocketFrame) {
            charge(nowNanos);
            return null;
        }
        if (inText || frame instanceof TextWebSocketFrame) {
            inText = !frame.isFinalFragment();
            charge(nowNanos);
            return null;
        }
        if (fragments == null && frame.isFinalFragment()) {
            return ByteBufUtil.getBytes(frame.content());
        }
        ByteArrayOutputStream message = fragments == null ? new ByteArrayOutputStream() : fragments;
        if (message.size() + frame.content().readableBytes() > Protocol.MAX_CLIENT_MESSAGE_BYTES) {
            throw tooLarge();
        }
        message.writeBytes(ByteBufUtil.getBytes(frame.content()));
        if (frame.isFinalFragment()) {
            fragments = null;
            return message.toByteArray();
        }
        fragments = message;
        charge(nowNanos);
        return null;
    }

    /** The stream grows by doubling. */
    long heldBytes() {
        return fragments == null ? 0 : 2L * fragments.size();
    }

    private void charge(long nowNanos) {
        double seconds = (double) (nowNanos - chargedNanos) / Ticks.NANOS_PER_SECOND;
        chargedNanos = nowNanos;
        framesLeft = Math.min(BURST_SECONDS * framesPerSecond, framesLeft + seconds * framesPerSecond) - 1;
        if (framesLeft < 0) {
            throw new Disconnected(
                    Disconnected.Reason.TOO_FAST,
                    "the client sent too many pings, pongs, texts and fragments"
                            + Bounds.cite("inboundMessagesPerSecond", framesPerSecond));
        }
    }

    static Disconnected tooLarge() {
        return new Disconnected(
                Disconnected.Reason.TOO_LARGE,
                "a message has more than " + Protocol.MAX_CLIENT_MESSAGE_BYTES + " bytes");
    }
}
