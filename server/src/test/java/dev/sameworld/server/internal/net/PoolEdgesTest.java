package dev.sameworld.server.internal.net;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Limits;
import dev.sameworld.server.OpenSsl;
import dev.sameworld.server.internal.page.Pages;
import dev.sameworld.server.internal.tls.Certificate;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The queues of a port's pools, whose threads do not begin until the test lets them. */
@Tag("edges")
@Tag("long")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PoolEdgesTest implements Service {
    private static final Limits PATIENT = Limits.DEFAULT.withHandshakeTimeout(Duration.ofHours(1));
    private static final int MOST_EVENT_LOOPS = 8;

    @TempDir
    Path folder;

    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final AtomicInteger heldThreads = new AtomicInteger();
    private final Semaphore handled = new Semaphore(0);
    private final List<Socket> sockets = new ArrayList<>();
    private Service content;
    private Network network;

    /** Each thread of a pool has its first task with it, apart from the queue. Event loops are not held. */
    private Thread heldIfOfAPool(Runnable work) {
        if (work.getClass().getEnclosingClass() != ThreadPoolExecutor.class) {
            return new Thread(work);
        }
        heldThreads.incrementAndGet();
        return new Thread(() -> {
            gate.join();
            work.run();
        });
    }

    private void listen(Entrance entrance) {
        content = new ContentService(Pages.only(folder), this::heldIfOfAPool);
        network = new Network("127.0.0.1", 0, PATIENT, entrance, this, this::heldIfOfAPool);
        // That which renews a certificate has been made by now.
        heldThreads.set(0);
    }

    @AfterEach
    void stop() throws Exception {
        gate.complete(null);
        for (Socket socket : sockets) {
            socket.close();
        }
        network.close();
    }

    private Socket open(byte[] firstBytes) throws IOException {
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), network.address().getPort());
        // So that no port is left waiting.
        socket.setSoLinger(true, 0);
        socket.getOutputStream().write(firstBytes);
        return socket;
    }

    private Socket keep(byte[] firstBytes) throws IOException {
        Socket socket = open(firstBytes);
        sockets.add(socket);
        return socket;
    }

    @Test
    void handshakesWaitUpToTheirLimitAndTheNetworksThreadsDoTheRest() throws Exception {
        OpenSsl.certify(folder);
        listen(Entrance.GAME.withCertificate(new Certificate(folder.resolve("chain.pem"), folder.resolve("key.pem"))));
        byte[] hello = OpenSsl.clientHello();
        for (int i = 0; i < 1024 + 2 * MOST_EVENT_LOOPS; i++) {
            keep(hello);
        }
        while (unanswered() > 1024 + heldThreads.get()) {
            Thread.sleep(10);
        }
        // Each loop answers one more, and so has done all that it was going to.
        for (int i = 0; i < MOST_EVENT_LOOPS; i++) {
            try (Socket later = open(hello)) {
                assertThat(later.getInputStream().read()).isPositive();
            }
        }
        assertThat(unanswered()).isEqualTo(1024 + heldThreads.get());

        gate.complete(null);

        for (Socket socket : sockets) {
            assertThat(socket.getInputStream().read())
                    .as("a handshake's record")
                    .isEqualTo(22);
        }
    }

    private int unanswered() throws IOException {
        int count = 0;
        for (Socket socket : sockets) {
            count += socket.getInputStream().available() == 0 ? 1 : 0;
        }
        return count;
    }

    /** More may wait than there may be sockets, so most have hung up. Their requests come to more than the heap. */
    @Test
    void readsWaitUpToTheirLimit() throws Exception {
        Files.writeString(folder.resolve("manifest.json"), "{}");
        listen(Entrance.GAME);
        byte[] request = ("GET /manifest.json HTTP/1.1\r\nConnection: close\r\nA: " + "b".repeat(16_000) + "\r\n\r\n")
                .getBytes(US_ASCII);
        for (int asked = 0; asked - heldThreads.get() < 16_383; asked++) {
            Socket impatient = open(request);
            handled.acquire();
            impatient.close();
        }
        Socket last = keep(request);
        handled.acquire();

        assertThat(keep(request).getInputStream().read()).as("closed").isEqualTo(-1);
        gate.complete(null);
        assertThat(last.getInputStream().readAllBytes()).asString(US_ASCII).startsWith("HTTP/1.1 200");
    }

    @Override
    public boolean screen(Exchange exchange) {
        return content.screen(exchange);
    }

    @Override
    public void answer(Exchange exchange) {
        content.answer(exchange);
        handled.release();
    }

    @Override
    public void close() {
        content.close();
    }
}
