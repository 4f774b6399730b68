package dev.sameworld.bench.measure;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Stands between one client and a server on loopback, and counts every byte that the server writes. As a narrow link it reads
 * no faster than it carries, so that what waits does so in the kernel's buffers. */
public final class CountingRelay implements AutoCloseable {
    public static final InetAddress HOST = InetAddress.getLoopbackAddress();
    public static final long UNTHROTTLED = Long.MAX_VALUE;
    private static final int END_WAIT_SECONDS = 10;
    private static final int PACKET_BYTES = 1250;
    private static final int NARROW_BUFFER_BYTES = 4096;

    /** Makes up for waking late, and is too little for a burst. */
    private static final long SLACK_NANOS = 5_000_000;

    public final MessageLog messages = new MessageLog();
    private final AtomicLong passed = new AtomicLong();
    private final long bytesPerSecond;
    private final ServerSocket listener;
    private final CompletableFuture<Long> serverBytes = new CompletableFuture<>();

    public CountingRelay(int serverPort) throws IOException {
        this(serverPort, UNTHROTTLED);
    }

    /** The rate is for what the server writes. */
    public CountingRelay(int serverPort, long bytesPerSecond) throws IOException {
        this.bytesPerSecond = bytesPerSecond;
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

    /** The server's bytes so far, which include all that the client has. */
    public long passed() {
        return passed.get();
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
                Socket server = new Socket()) {
            if (bytesPerSecond != UNTHROTTLED) {
                server.setReceiveBufferSize(NARROW_BUFFER_BYTES);
            }
            server.connect(new InetSocketAddress(HOST, serverPort));
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
            CompletableFuture<Long> clientBytes = new CompletableFuture<>();
            inBackground(() -> copy(client, server, InputStream::transferTo, clientBytes));
            copy(server, client, this::carry, serverBytes);
            // Closing while the client is still sending would reset it before it has read everything.
            clientBytes.exceptionally(broken -> 0L).join();
        } catch (IOException e) {
            serverBytes.completeExceptionally(e);
        }
    }

    private long carry(InputStream from, OutputStream to) throws IOException {
        byte[] packet = new byte[PACKET_BYTES];
        long freeNanos = System.nanoTime();
        boolean busy = false;
        for (int count; (count = from.read(packet)) >= 0; busy = from.available() > 0) {
            freeNanos = Math.max(freeNanos, System.nanoTime() - (busy ? SLACK_NANOS : 0))
                    + TimeUnit.SECONDS.toNanos(count) / bytesPerSecond;
            for (long wait; (wait = freeNanos - System.nanoTime()) > 0; ) {
                LockSupport.parkNanos(wait);
            }
            messages.add(packet, count);
            passed.addAndGet(count);
            to.write(packet, 0, count);
        }
        return passed();
    }

    private interface Carrier {
        long carry(InputStream from, OutputStream to) throws IOException;
    }

    private static void copy(Socket from, Socket to, Carrier carrier, CompletableFuture<Long> count) {
        try {
            count.complete(carrier.carry(from.getInputStream(), to.getOutputStream()));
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
