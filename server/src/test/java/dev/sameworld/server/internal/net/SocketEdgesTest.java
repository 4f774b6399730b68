package dev.sameworld.server.internal.net;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.server.OpenSsl;
import dev.sameworld.server.internal.page.Pages;
import dev.sameworld.server.internal.tls.Certificate;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How long one socket may stall, and how much it may leave untaken. The test turns the event loop, and moves its clock. */
@Tag("edges")
@Timeout(60)
@SuppressWarnings("FutureReturnValueIgnored")
class SocketEdgesTest implements Service, Receiver {
    private static final Duration ALMOST_A_TERM = Duration.ofSeconds(10).minusNanos(1);
    private static final String UPGRADE = """
            GET / HTTP/1.1\r
            Upgrade: websocket\r
            Connection: Upgrade\r
            Sec-WebSocket-Version: 13\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            \r
            """;
    private static final int PIECE_BYTES = 64 << 10;
    /** The system's, at each end, so that a piece does not fit in them. */
    private static final int BUFFER_BYTES = 4096;

    @TempDir
    Path folder;

    private final MockTicker clock = Ticker.newMockTicker();
    private final ManualIoEventLoop loop =
            new ManualIoEventLoop(null, Thread.currentThread(), NioIoHandler.newFactory(), clock);
    private final Socket client = new Socket();
    private final List<Disconnected.Reason> drops = new ArrayList<>();
    private PageSender files;
    private Channel accepted;
    private SocketPeer peer;

    private void connect(Entrance entrance) throws Exception {
        files = new PageSender(Pages.only(folder), Thread::new);
        Channel listener = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .handler(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void channelRead(ChannelHandlerContext context, Object child) {
                        accepted = (Channel) child;
                        context.fireChannelRead(child);
                    }
                })
                .childOption(ChannelOption.SO_SNDBUF, BUFFER_BYTES)
                .childHandler(new Sockets(this, Limits.DEFAULT, entrance, Runnable::run))
                .bind(InetAddress.getLoopbackAddress(), 0)
                .channel();
        turnUntil(listener::isActive);
        client.setReceiveBufferSize(BUFFER_BYTES);
        client.connect(listener.localAddress());
        turnUntil(() -> accepted != null && accepted.isRegistered());
    }

    @AfterEach
    void stop() throws Exception {
        client.close();
        files.close();
        loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
        turnUntil(loop::isTerminated);
    }

    private void turnUntil(Callable<Boolean> condition) throws Exception {
        do {
            assertThat(Thread.interrupted()).isFalse();
            loop.runNow();
            Thread.onSpinWait();
        } while (!condition.call());
    }

    private void send(String text) throws IOException {
        client.getOutputStream().write(text.getBytes(US_ASCII));
    }

    /** Reads so many bytes, and no more. */
    private void take(int bytes) throws Exception {
        for (int left = bytes; left > 0; ) {
            turnUntil(() -> client.getInputStream().available() > 0);
            left -= client.getInputStream().read(new byte[left]);
        }
    }

    private void upgrade() throws Exception {
        connect(Entrance.GAME);
        send(UPGRADE);
        turnUntil(() -> peer != null);
    }

    private boolean staysOpenFor(Duration time) {
        clock.advance(time.toNanos(), TimeUnit.NANOSECONDS);
        loop.runNow();
        return accepted.isOpen();
    }

    private void assertClosesIn(Duration time) {
        assertThat(staysOpenFor(time.minusNanos(1))).isTrue();
        assertThat(staysOpenFor(Duration.ofNanos(1))).isFalse();
    }

    @Test
    void requestHasTenSecondsHoweverItTrickles() throws Exception {
        connect(Entrance.GAME);
        assertThat(staysOpenFor(Duration.ofSeconds(4))).isTrue();
        send("GET / HTTP/1.1\r\n");
        turnUntil(() -> accepted.pipeline().get(RequestDecoder.class).heldBytes() > 0);

        assertClosesIn(Duration.ofSeconds(6));
    }

    @Test
    void tlsHasTheSameTenSeconds() throws Exception {
        OpenSsl.certify(folder);
        connect(Entrance.GAME.withCertificate(new Certificate(folder.resolve("chain.pem"), folder.resolve("key.pem"))));
        assertThat(staysOpenFor(Duration.ofSeconds(4))).isTrue();
        client.getOutputStream().write(OpenSsl.clientHello());
        take(1);

        assertClosesIn(Duration.ofSeconds(6));
    }

    @Test
    void eachPieceOfAFileHasTenSeconds() throws Exception {
        Files.write(folder.resolve("file"), new byte[3 * PIECE_BYTES]);
        connect(Entrance.GAME);
        assertThat(staysOpenFor(ALMOST_A_TERM)).isTrue();
        send("GET /file HTTP/1.1\r\n\r\n");
        take(1024);
        assertThat(staysOpenFor(ALMOST_A_TERM)).isTrue();
        take(PIECE_BYTES);

        assertClosesIn(Duration.ofSeconds(10));
    }

    @Test
    void reasonForClosingHasTenSeconds() throws Exception {
        upgrade();
        assertThat(staysOpenFor(Duration.ofHours(1))).isTrue();
        peer.send(new byte[PIECE_BYTES]);
        peer.close(new Disconnected(Disconnected.Reason.TOO_SLOW, "it is not read"));
        loop.runNow();

        assertClosesIn(Duration.ofSeconds(10));
    }

    @Test
    void bytesWaitForASocketUpToTheirLimit() throws Exception {
        upgrade();

        // The margin covers the frames' headers, and the 96 bytes that Netty counts for each.
        peer.send(new byte[(2 << 20) - 256]);
        loop.runNow();
        assertThat(drops).isEmpty();

        peer.send(new byte[257]);
        loop.runNow();
        assertThat(drops).containsExactly(Disconnected.Reason.TOO_SLOW);
    }

    @Override
    public boolean screen(Exchange exchange) {
        return true;
    }

    @Override
    public void answer(Exchange exchange) {
        if (exchange.wantsWebSocket()) {
            exchange.upgrade(
                    opened -> {
                        peer = opened;
                        return this;
                    },
                    () -> {});
        } else {
            files.send(exchange, exchange.request.uri());
        }
    }

    @Override
    public void close(Disconnected why) {
        drops.add(why.reason());
    }

    @Override
    public boolean needsPings() {
        return false;
    }

    @Override
    public void receive(byte[] message) {}

    @Override
    public void receiveText() {}

    @Override
    public void lost() {}
}
