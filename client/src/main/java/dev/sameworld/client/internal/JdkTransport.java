package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.platform.NotOnAndroid;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The JDK's WebSocket. */
@NotOnAndroid
public final class JdkTransport implements Transport {
    private static final HttpClient SHARED = HttpClient.newHttpClient();

    private final HttpClient http;

    public JdkTransport() {
        this(SHARED);
    }

    public JdkTransport(HttpClient http) {
        this.http = http;
    }

    @Override
    public Channel open(URI url, Listener listener) {
        return new Link(http, url, listener);
    }

    @NotOnAndroid
    private static final class Link implements Channel, WebSocket.Listener {
        private static final byte[] NOTHING = {};

        private final URI url;
        private final Listener listener;
        private final CompletableFuture<WebSocket> opening;
        private final AtomicLong unsentBytes = new AtomicLong();
        private final AtomicBoolean ended = new AtomicBoolean();
        private byte[] message = NOTHING;
        private int filled;

        /** The JDK fails a send while another is pending, so each waits for the one before. */
        private CompletableFuture<WebSocket> lastSend;

        @SuppressWarnings("FutureReturnValueIgnored")
        Link(HttpClient http, URI url, Listener listener) {
            this.url = url;
            this.listener = listener;
            this.opening = http.newWebSocketBuilder().buildAsync(url, this);
            this.lastSend = opening;
            opening.whenComplete((socket, failure) -> {
                if (failure != null) {
                    Throwable cause = unwrap(failure);
                    end(
                            cause instanceof WebSocketHandshakeException refused
                                    ? WebSocketEnds.refused(
                                            url, refused.getResponse().statusCode())
                                    : WebSocketEnds.cannotConnect(url, cause));
                }
            });
        }

        @Override
        public void send(byte[] bytes) {
            if (unsentBytes.addAndGet(bytes.length) > WebSocketEnds.BYTES_ALLOWED) {
                end(WebSocketEnds.notRead());
                return;
            }
            lastSend = lastSend.thenCompose(socket -> socket.sendBinary(ByteBuffer.wrap(bytes), true))
                    .whenComplete((socket, failure) -> unsentBytes.addAndGet(-bytes.length));
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void close() {
            lastSend.thenCompose(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, ""));
            CompletableFuture.delayedExecutor(WebSocketEnds.CLOSE_SECONDS, TimeUnit.SECONDS)
                    .execute(() -> {
                        opening.cancel(true);
                        opening.thenAccept(WebSocket::abort);
                    });
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            long size = (long) filled + part.remaining();
            if (size > WebSocketEnds.BYTES_ALLOWED) {
                end(WebSocketEnds.tooLarge(size));
                return null;
            }
            if (size > message.length) {
                // Doubling past the limit would not fit in a small heap.
                message = Arrays.copyOf(message, (int) (last ? size : Math.min(2 * size, WebSocketEnds.BYTES_ALLOWED)));
            }
            part.get(message, filled, part.remaining());
            filled = (int) size;
            if (last) {
                byte[] whole = filled == message.length ? message : Arrays.copyOf(message, filled);
                message = NOTHING;
                filled = 0;
                listener.onMessage(whole);
            }
            socket.request(1);
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            end(WebSocketEnds.text(url));
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            end(WebSocketEnds.closed());
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable failure) {
            end(WebSocketEnds.broken(unwrap(failure)));
        }

        private void end(Disconnected why) {
            if (!ended.getAndSet(true)) {
                listener.onClose(why);
            }
        }

        private static Throwable unwrap(Throwable failure) {
            return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        }
    }
}
