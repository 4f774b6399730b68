package dev.sameworld.server.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Limits;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortcutTest {
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
            1, Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());

    @AfterEach
    void stop() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).syncUninterruptibly();
    }

    /** The buffers are small and the reader is often behind, so frames are cut at any byte and the two paths take turns. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void bytesAreThoseOfThePlainPathHoweverFullTheSocketIs(long seed) throws Exception {
        Random random = new Random(seed);
        CompletableFuture<SocketChannel> accepted = new CompletableFuture<>();
        Channel listener = new ServerBootstrap()
                .group(loops)
                .channel(Epoll.isAvailable() ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_SNDBUF, 4096)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        accepted.complete(channel);
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel();
        try (Socket client = new Socket()) {
            client.connect(listener.localAddress());
            client.setSoTimeout(60_000);
            Lease lease = new Lease(accepted.get(), client.getLocalAddress(), Duration.ofMinutes(1));
            SocketPeer peer = new SocketPeer(
                    lease,
                    client.getLocalAddress(),
                    new AddressLimits(Limits.DEFAULT, List.of(), System::nanoTime),
                    why -> {});
            assertThat(Shortcut.socketOf(lease) != null).isEqualTo(Epoll.isAvailable());
            ByteArrayOutputStream unread = new ByteArrayOutputStream();
            byte[] message = {};

            for (int sends = 1; sends <= 90; sends++) {
                if (random.nextInt(4) > 0) {
                    message = new byte[random.nextInt(random.nextBoolean() ? 200 : Shortcut.MOST_BYTES + 2000)];
                    random.nextBytes(message);
                }
                peer.send(message);
                loops.submit(() -> {}).sync();
                ByteBuf plain = Frames.binary(message);
                unread.writeBytes(ByteBufUtil.getBytes(plain));
                plain.release();
                if (sends % 45 == 0) {
                    assertThat(client.getInputStream().readNBytes(unread.size()))
                            .isEqualTo(unread.toByteArray());
                    unread.reset();
                }
            }
        }
    }
}
