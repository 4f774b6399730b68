package dev.sameworld.cli.bots;

import dev.sameworld.Disconnected;
import dev.sameworld.client.Transport;
import dev.sameworld.client.internal.JdkTransport;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** The bots' sockets, on a few threads, and the bytes of the messages that pass through them. */
final class Traffic implements AutoCloseable {
    private static final Duration GOODBYE = Duration.ofSeconds(5);

    final LongAdder sent = new LongAdder();
    final LongAdder received = new LongAdder();
    private final AtomicInteger open = new AtomicInteger();
    private final ExecutorService threads;
    private final Transport sockets;

    /** The JDK's own pool would start a thread for each socket that is busy at the same moment. */
    Traffic(int threadCount) {
        this.threads = Executors.newFixedThreadPool(threadCount);
        this.sockets =
                new JdkTransport(HttpClient.newBuilder().executor(threads).build());
    }

    /** @param onNews runs on another thread, after each message or close has been handed over */
    Transport transport(Runnable onNews) {
        return (url, listener) -> {
            open.incrementAndGet();
            Transport.Channel channel = sockets.open(url, new Transport.Listener() {
                @Override
                public void onMessage(byte[] message) {
                    received.add(message.length);
                    listener.onMessage(message);
                    onNews.run();
                }

                @Override
                public void onClose(Disconnected why) {
                    open.decrementAndGet();
                    listener.onClose(why);
                    onNews.run();
                }
            });
            return new Transport.Channel() {
                @Override
                public void send(byte[] message) {
                    sent.add(message.length);
                    channel.send(message);
                }

                @Override
                public void close() {
                    channel.close();
                }
            };
        };
    }

    /** Lets the goodbyes arrive, or each bot would be taken to have dropped, and would keep its seat. */
    @Override
    public void close() {
        long deadline = System.nanoTime() + GOODBYE.toNanos();
        while (open.get() > 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
        threads.shutdown();
    }
}
