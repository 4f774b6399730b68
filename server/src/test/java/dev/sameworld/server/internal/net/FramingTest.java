package dev.sameworld.server.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramingTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 125, 126, 65_535, 65_536})
    void strictDecoderReadsEachFormOfLength(int length) {
        byte[] message = new byte[length];
        new Random(length).nextBytes(message);
        EmbeddedChannel client = new EmbeddedChannel(new WebSocket13FrameDecoder(false, false, length));

        client.writeInbound(Frames.binary(message));

        BinaryWebSocketFrame frame = client.readInbound();
        assertThat(ByteBufUtil.getBytes(frame.content())).isEqualTo(message);
        frame.release();
    }
}
