package dev.sameworld.simulator;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongUnaryOperator;

/** A range of seeds, shared out among threads. Failures are printed as they come. */
final class Batch {
    private static final int FAILURES_IN_FULL = 3;
    private static final int SEEDS_BETWEEN_REPORTS = 5000;

    private final LongUnaryOperator trial;
    private final long first;
    private final int count;
    private final PrintWriter out;
    private final AtomicLong taken = new AtomicLong();
    private int done;
    private int failed;
    private long traffic;

    Batch(LongUnaryOperator trial, long first, int count, PrintWriter out) {
        this.trial = trial;
        this.first = first;
        this.count = count;
        this.out = out;
    }

    void run(int threads) throws InterruptedException {
        List<Thread> workers = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            Thread worker = new Thread(this::work, "simulator-" + i);
            workers.add(worker);
            worker.start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
    }

    private void work() {
        for (long next; (next = taken.getAndIncrement()) < count; ) {
            long seed = first + next;
            try {
                passed(trial.applyAsLong(seed));
            } catch (RuntimeException | Error failure) {
                report(seed, failure);
            }
        }
    }

    /** A sum, so that the order in which seeds end does not matter. */
    private synchronized void passed(long hash) {
        traffic += hash;
        countOne();
    }

    private synchronized void report(long seed, Throwable failure) {
        boolean checked = failure instanceof AssertionError;
        String message = checked ? String.valueOf(failure.getMessage()) : "seed " + seed + " fails: " + failure;
        if (++failed > FAILURES_IN_FULL) {
            out.println(message.lines().findFirst().orElse(""));
        } else {
            out.println(message);
            Throwable thrown = checked ? failure.getCause() : failure;
            if (thrown != null) {
                thrown.printStackTrace(out);
            }
            out.println("To repeat it: scripts/simulate --first " + seed + " --count 1");
            out.println();
        }
        countOne();
    }

    private void countOne() {
        if (++done % SEEDS_BETWEEN_REPORTS == 0 && done < count) {
            out.println(done + " of " + count + " run, " + failed + " failed");
        }
    }

    synchronized int failed() {
        return failed;
    }

    /** A hash of all that the servers of the seeds that passed have sent. */
    synchronized long traffic() {
        return traffic;
    }
}
