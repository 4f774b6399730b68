package dev.sameworld.bench.soak;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One client's WebSockets, which can end as no client would end them: with no goodbye and no close frame. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Cable implements Transport {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private volatile @Nullable Link latest;

    @Override
    public Channel open(URI url, Listener listener) {
        Link link = new Link(url, listener);
        latest = link;
        return link;
    }

    /** Tells the client that its link is lost. The socket neither reads nor writes, and stays open until the result is run. */
    Runnable sever() {
        Link link = latest;
        if (link == null) {
            throw new IllegalStateException("the client has not connected");
        }
        link.severed = true;
        link.end("the cable was severed");
        return link::abort;
    }

    private static final class Link implements Channel, WebSocket.Listener {
        private final Listener listener;
        private final ByteArrayOutputStream message = new ByteArrayOutputStream();
        private final CompletableFuture<WebSocket> opening;
        private CompletableFuture<WebSocket> lastSend;
        private volatile boolean severed;
        private boolean ended;

        Link(URI url, Listener listener) {
            this.listener = listener;
            this.opening = HTTP.newWebSocketBuilder().buildAsync(url, this);
            this.lastSend = opening;
            opening.whenComplete((socket, failure) -> {
                if (failure != null) {
                    end(failure.toString());
                }
            });
        }

        @Override
        public void send(byte[] bytes) {
            if (!severed) {
                lastSend = lastSend.thenCompose(socket -> socket.sendBinary(ByteBuffer.wrap(bytes), true));
            }
        }

        @Override
        public void close() {
            if (!severed) {
                lastSend.whenComplete((socket, failure) -> abort());
            }
        }

        void abort() {
            opening.thenAccept(WebSocket::abort);
        }

        @Override
        public synchronized @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
            if (!ended) {
                byte[] bytes = new byte[part.remaining()];
                part.get(bytes);
                message.writeBytes(bytes);
                if (last) {
                    listener.onMessage(message.toByteArray());
                    message.reset();
                }
                socket.request(1);
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            end("the connection was closed");
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable failure) {
            end(failure.toString());
        }

        synchronized void end(String problem) {
            if (!ended) {
                ended = true;
                listener.onClose(new Disconnected(Disconnected.Reason.CONNECTION_LOST, problem));
            }
        }
    }
}
