package dev.sameworld.server.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Frames that make no message have the rate and the burst that messages have. */
@Tag("edges")
class FrameRateEdgesTest {
    private static final long SECOND = 1_000_000_000;

    static Stream<WebSocketFrame> frames() {
        return Stream.of(
                new PingWebSocketFrame(Unpooled.EMPTY_BUFFER),
                new PongWebSocketFrame(Unpooled.EMPTY_BUFFER),
                new TextWebSocketFrame(Unpooled.EMPTY_BUFFER),
                new ContinuationWebSocketFrame(false, 0, Unpooled.EMPTY_BUFFER));
    }

    private static void send(FrameJoiner joiner, WebSocketFrame frame, int count, long nowNanos) {
        for (int i = 0; i < count; i++) {
            joiner.add(frame, nowNanos);
        }
    }

    /** It has been quiet for a minute, which earns no more than one burst. */
    private static FrameJoiner afterABurst(WebSocketFrame frame) {
        FrameJoiner joiner = new FrameJoiner(Limits.DEFAULT.inboundMessagesPerSecond(), -60 * SECOND);
        send(joiner, frame, 2000, 0);
        return joiner;
    }

    private static void assertNextIsTooFast(FrameJoiner joiner, WebSocketFrame frame, long nowNanos) {
        assertThatThrownBy(() -> joiner.add(frame, nowNanos))
                .isInstanceOfSatisfying(
                        Disconnected.class, why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.TOO_FAST))
                .hasMessageEndingWith("(inboundMessagesPerSecond is 500)");
    }

    @ParameterizedTest
    @MethodSource("frames")
    void burstIsTakenUpToItsLimitAndThenOnlyTheRate(WebSocketFrame frame) {
        assertNextIsTooFast(afterABurst(frame), frame, 0);

        FrameJoiner joiner = afterABurst(frame);
        send(joiner, frame, 500, SECOND);
        assertNextIsTooFast(joiner, frame, SECOND);
    }
}
