package dev.sameworld.server.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import java.util.Random;
import org.junit.jupiter.api.Test;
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

    @Test
    void clientsWithEqualViewsShareOneFrameUntilTheLastHasWrittenIt() {
        byte[] update = {1, 2, 3};
        ByteBuf ann;
        ByteBuf bob;
        try (WriteBatch batch = WriteBatch.open()) {
            ann = batch.frame(update);
            bob = batch.frame(update);
        }
        ByteBuf shared = storage(ann);

        assertThat(storage(bob)).isSameAs(shared);
        ann.skipBytes(ann.readableBytes()).release();
        assertThat(ByteBufUtil.hexDump(bob)).isEqualTo("8203010203");
        bob.release();
        assertThat(shared.refCnt()).isZero();
        assertThat(WriteBatch.current()).isNull();
    }

    /** Netty's leak detector adds a wrapper of its own to a random few buffers. */
    private static ByteBuf storage(ByteBuf view) {
        return view.unwrap() == null ? view : storage(view.unwrap());
    }
}
