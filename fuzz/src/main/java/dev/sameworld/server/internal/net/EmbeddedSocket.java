package dev.sameworld.server.internal.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ServerSocketChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketChannelConfig;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** A port's whole pipeline, with no socket under it. */
@SuppressWarnings("FutureReturnValueIgnored")
final class EmbeddedSocket extends EmbeddedChannel implements SocketChannel {
    private boolean outputShut;

    EmbeddedSocket(Sockets port) {
        // On the heap, where the harness counts it.
        config().setAllocator(new UnpooledByteBufAllocator(false));
        pipeline().addLast(port);
    }

    void hear(byte[] bytes) {
        if (isOpen()) {
            writeInbound(Unpooled.wrappedBuffer(bytes));
        }
    }

    /** Ends it, and returns whether the server had said nothing but yes. */
    boolean hangUp() {
        runPendingTasks();
        boolean welcome = isOpen() && !outputShut;
        for (ByteBuf sent; (sent = readOutbound()) != null; sent.release()) {
            welcome &= !sent.toString(ISO_8859_1).startsWith("HTTP/1.1 4");
        }
        finishAndReleaseAll();
        return welcome;
    }

    @Override
    public SocketChannelConfig config() {
        ChannelConfig plain = super.config();
        return (SocketChannelConfig) Proxy.newProxyInstance(
                SocketChannelConfig.class.getClassLoader(),
                new Class<?>[] {SocketChannelConfig.class},
                (proxy, method, arguments) -> {
                    Object result = ChannelConfig.class
                            .getMethod(method.getName(), method.getParameterTypes())
                            .invoke(plain, arguments);
                    return result instanceof ChannelConfig ? proxy : result;
                });
    }

    @Override
    public @Nullable ServerSocketChannel parent() {
        return null;
    }

    @Override
    public InetSocketAddress localAddress() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }

    @Override
    public InetSocketAddress remoteAddress() {
        return localAddress();
    }

    @Override
    public boolean isInputShutdown() {
        return false;
    }

    @Override
    public boolean isOutputShutdown() {
        return outputShut;
    }

    @Override
    public boolean isShutdown() {
        return !isOpen();
    }

    @Override
    public ChannelFuture shutdownOutput() {
        return shutdownOutput(newPromise());
    }

    @Override
    public ChannelFuture shutdownOutput(ChannelPromise promise) {
        outputShut = true;
        return promise.setSuccess();
    }

    @Override
    public ChannelFuture shutdownInput() {
        return close();
    }

    @Override
    public ChannelFuture shutdownInput(ChannelPromise promise) {
        return close(promise);
    }

    @Override
    public ChannelFuture shutdown() {
        return close();
    }

    @Override
    public ChannelFuture shutdown(ChannelPromise promise) {
        return close(promise);
    }
}
