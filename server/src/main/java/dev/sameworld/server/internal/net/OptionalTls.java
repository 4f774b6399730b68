package dev.sameworld.server.internal.net;

import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.OptionalSslHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLEngine;

/** Starts TLS if the first bytes ask for it. Plain HTTP gets as far as being told that it should not be. */
final class OptionalTls extends OptionalSslHandler {
    /** The JDK's state for a handshake, with the 32 KiB of a message that it may be putting together. */
    private static final int BYTES_FOR_A_HANDSHAKE = 40 << 10;

    private final Holdings holdings;
    private final Executor handshakes;

    /** @param handshakes does their arithmetic, a flood of which would hold up players' updates on the event loop */
    OptionalTls(SslContext context, Holdings holdings, Executor handshakes) {
        super(context);
        this.holdings = holdings;
        this.handshakes = handshakes;
    }

    @Override
    protected SslHandler newSslHandler(ChannelHandlerContext context, SslContext ssl) {
        Weighed tls = new Weighed(ssl.newEngine(context.alloc()), handshakes);
        // The socket's lease has the deadline, which can be set.
        tls.setHandshakeTimeoutMillis(0);
        holdings.countTls(tls::heldBytes);
        return tls;
    }

    private static final class Weighed extends SslHandler {
        Weighed(SSLEngine engine, Executor handshakes) {
            super(engine, handshakes);
            setDiscardAfterReads(1);
        }

        long heldBytes() {
            return (handshakeFuture().isDone() ? 0L : BYTES_FOR_A_HANDSHAKE)
                    + internalBuffer().capacity();
        }
    }
}
