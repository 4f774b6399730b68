package dev.sameworld.client.internal;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.wire.BitReader;
import java.io.ByteArrayOutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The JDK's WebSocket. */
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

    private static final class Link implements Channel, WebSocket.Listener {
        /** How long a close waits for what is unsent, and then for the server's own close. */
        private static final int CLOSE_SECONDS = 5;

        private final URI url;
        private final Listener listener;
        private final CompletableFuture<WebSocket> opening;
        private final AtomicLong unsentBytes = new AtomicLong();
        private final AtomicBoolean ended = new AtomicBoolean();
        private ByteArrayOutputStream message = new ByteArrayOutputStream();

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
                    lost("cannot connect to " + url.getAuthority() + ": " + describe(failure));
                }
            });
        }

        @Override
        public void send(byte[] bytes) {
            if (unsentBytes.addAndGet(bytes.length) > Line.MAX_BYTES) {
                end(new Disconnected(Disconnected.Reason.TOO_SLOW, "the server has stopped reading"));
                return;
            }
            lastSend = lastSend.thenCompose(socket -> socket.sendBinary(ByteBuffer.wrap(bytes), true))
                    .whenComplete((socket, failure) -> unsentBytes.addAndGet(-bytes.length));
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored")
        public void close() {
            lastSend.thenCompose(socket -> socket.sendClose(WebSocket.NORMAL_CLOSURE, ""));
            CompletableFuture.delayedExecutor(CLOSE_SECONDS, TimeUnit.SECONDS).execute(() -> {
                opening.cancel(true);
                opening.thenAccept(WebSocket::abort);
            });
        }

        @Override
        public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            long size = (long) message.size() + part.remaining();
            if (size > Line.MAX_BYTES) {
                end(BitReader.tooLarge("a message's size", size, Line.MAX_BYTES));
                return null;
            }
            byte[] bytes = new byte[part.remaining()];
            part.get(bytes);
            if (last && message.size() == 0) {
                listener.onMessage(bytes);
            } else {
                message.writeBytes(bytes);
                if (last) {
                    listener.onMessage(message.toByteArray());
                    message = new ByteArrayOutputStream();
                }
            }
            socket.request(1);
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
            end(BitReader.malformed(url.getAuthority() + " sent text, so it is not a Sameworld server"));
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            lost("the connection was closed");
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable failure) {
            lost("the connection was lost: " + describe(failure));
        }

        private void lost(String problem) {
            end(new Disconnected(Disconnected.Reason.CONNECTION_LOST, problem));
        }

        private void end(Disconnected why) {
            if (!ended.getAndSet(true)) {
                listener.onClose(why);
            }
        }

        private static String describe(Throwable failure) {
            Throwable cause =
                    failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
            if (cause instanceof WebSocketHandshakeException refused) {
                return "it answered with HTTP status " + refused.getResponse().statusCode();
            } else if (String.valueOf(cause.getMessage()).contains("PKIX path building")) {
                return "its certificate is not from an authority in this JVM's trust store";
            } else if (cause instanceof ConnectException) {
                return cause.getCause() instanceof UnresolvedAddressException
                        ? "there is no such host"
                        : "nothing is listening there";
            }
            return cause.getMessage() == null ? cause.getClass().getSimpleName() : cause.getMessage();
        }
    }
}
