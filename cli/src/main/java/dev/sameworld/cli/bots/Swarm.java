package dev.sameworld.cli.bots;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One run: every bot, shared among a few threads. */
final class Swarm implements AutoCloseable {
    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    final Tally tally = new Tally();
    private final Traffic traffic = new Traffic(THREADS);
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    private final Load load;
    private volatile boolean interrupted;

    Swarm(Load load) {
        this.load = load;
    }

    /** Any thread may call it. The bots leave at once, with no wait for results. */
    void interrupt() {
        interrupted = true;
    }

    /** Blocks until every bot has gone, with a line of progress each second, and returns the report. */
    ObjectNode run(Consumer<String> progress) {
        SplittableRandom seeds = new SplittableRandom(load.seed());
        List<Bot> bots = Stream.generate(() -> new Bot(load, tally, traffic, seeds.split()))
                .limit(load.count())
                .toList();
        long startNanos = System.nanoTime();
        long endNanos = startNanos + load.ramp().plus(load.duration()).toNanos();
        IntStream.range(0, bots.size())
                .forEach(index -> bots.get(index).schedule(startNanos + load.joinNanos(index), endNanos));
        CompletableFuture<Void> over = CompletableFuture.allOf(IntStream.range(0, THREADS)
                .mapToObj(thread -> CompletableFuture.runAsync(() -> drive(share(bots, thread)), threads))
                .toArray(CompletableFuture<?>[]::new));
        for (long received = 0;
                !over.thenApply(none -> true)
                        .completeOnTimeout(false, 1, TimeUnit.SECONDS)
                        .join(); ) {
            long before = received;
            received = traffic.received.sum();
            progress.accept(String.format(
                    Locale.ROOT,
                    "%.0f s: %s, %,d KiB in",
                    secondsSince(startNanos),
                    tally.progress(),
                    (received - before) / 1024));
        }
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        report.put("seed", load.seed()).put("seconds", secondsSince(startNanos)).put("interrupted", interrupted);
        report.putObject("bytes").put("received", traffic.received.sum()).put("sent", traffic.sent.sum());
        tally.addTo(report);
        return report;
    }

    private static double secondsSince(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanos) / 1000.0;
    }

    private static List<Bot> share(List<Bot> bots, int thread) {
        return IntStream.iterate(thread, index -> index < bots.size(), index -> index + THREADS)
                .mapToObj(bots::get)
                .toList();
    }

    private void drive(List<Bot> bots) {
        try {
            while (!interrupted && !bots.stream().allMatch(Bot::gone)) {
                for (int index = 0; index < bots.size() && !interrupted; index++) {
                    bots.get(index).poll(System.nanoTime());
                }
                LockSupport.parkNanos(POLL_NANOS);
            }
        } finally {
            bots.forEach(Bot::leave);
        }
    }

    @Override
    public void close() {
        threads.shutdown();
        traffic.close();
    }
}
