package dev.sameworld.server.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannel;
import io.netty.util.concurrent.FastThreadLocal;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Sends a message straight to a plain epoll socket, from a buffer that its event loop reuses. For a tick's small update,
 * Netty's buffers and queues cost a fifth as much again as the system call. Netty marks {@link Socket} as internal, so
 * ShortcutTest must pass with each new version.
 */
final class Shortcut {
    static final int MOST_BYTES = 16 << 10;

    private static final FastThreadLocal<Shortcut> OF_LOOP = new FastThreadLocal<>() {
        @Override
        protected Shortcut initialValue() {
            return new Shortcut();
        }
    };

    private final ByteBuffer bytes = ByteBuffer.allocateDirect(Frames.MAX_HEADER_BYTES + MOST_BYTES);
    private final ByteBuf frame = Unpooled.wrappedBuffer(bytes);
    private byte @Nullable [] framed;

    private Shortcut() {}

    /** Null if the channel has no such socket, or must encrypt what goes to it. */
    static @Nullable Socket socketOf(Lease lease) {
        return lease.tls() == null && lease.channel instanceof UnixChannel unix && unix.fd() instanceof Socket socket
                ? socket
                : null;
    }

    /**
     * Runs on the socket's event loop, while Netty holds nothing for it. Returns the part of the frame that the socket had no
     * room for, if any. A message that goes to one client after another is framed once.
     */
    static @Nullable ByteBuf send(Socket socket, byte[] message) throws IOException {
        Shortcut loop = OF_LOOP.get();
        if (loop.framed != message) {
            Frames.writeBinary(loop.frame.clear(), message);
            loop.framed = message;
        }
        int sent = socket.send(loop.bytes, 0, loop.frame.writerIndex());
        return sent == loop.frame.writerIndex() ? null : Frames.binary(message).skipBytes(sent);
    }
}
