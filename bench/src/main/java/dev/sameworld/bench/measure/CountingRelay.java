package dev.sameworld.bench.measure;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Stands between one client and a server on loopback, and counts every byte that the server writes. */
public final class CountingRelay implements AutoCloseable {
    public static final InetAddress HOST = InetAddress.getLoopbackAddress();
    private static final int END_WAIT_SECONDS = 10;

    private final ServerSocket listener;
    private final CompletableFuture<Long> serverBytes = new CompletableFuture<>();

    public CountingRelay(int serverPort) throws IOException {
        listener = new ServerSocket(0, 1, HOST);
        inBackground(() -> relay(serverPort));
    }

    /** What the client joins in place of the server's own URL. */
    public String url(String serverUrl) {
        return "ws://localhost:" + port() + URI.create(serverUrl).getRawPath();
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Waits for the server to end the connection, so that the count is whole. */
    public long serverBytes() throws InterruptedException {
        try {
            return serverBytes.get(END_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new FailedRun("the connection did not end cleanly, so its bytes were not all counted: " + e, e);
        }
    }

    private void relay(int serverPort) {
        try (Socket client = listener.accept();
                Socket server = new Socket(HOST, serverPort)) {
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            CompletableFuture<Long> clientBytes = new CompletableFuture<>();
            inBackground(() -> copy(client, server, clientBytes));
            copy(server, client, serverBytes);
            // Closing while the client is still sending would reset it before it has read everything.
            clientBytes.exceptionally(broken -> 0L).join();
        } catch (IOException e) {
            serverBytes.completeExceptionally(e);
        }
    }

    private static void copy(Socket from, Socket to, CompletableFuture<Long> count) {
        try {
            count.complete(from.getInputStream().transferTo(to.getOutputStream()));
            to.shutdownOutput();
        } catch (IOException e) {
            count.completeExceptionally(e);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "relay");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
