package dev.sameworld.client.internal.content;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Runs downloads side by side, and stops them all at the first failure. */
final class Crew {
    private static final int THREADS = 4;
    private static final long REPORT_MILLIS = 50;

    interface Job {
        void run() throws IOException;
    }

    private Crew() {}

    /** Nothing is still running when it returns or throws, so the caller may let go of its lock. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void run(List<Job> jobs, Runnable report) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS, work -> {
            Thread thread = new Thread(work, "sameworld-content");
            thread.setDaemon(true);
            return thread;
        });
        try {
            CompletionService<Job> running = new ExecutorCompletionService<>(threads);
            for (Job job : jobs) {
                running.submit(() -> {
                    job.run();
                    return job;
                });
            }
            for (int left = jobs.size(); left > 0; report.run()) {
                Future<Job> ended = running.poll(REPORT_MILLIS, TimeUnit.MILLISECONDS);
                if (ended != null) {
                    ended.get();
                    left--;
                }
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            stop(threads);
        }
    }

    private static void stop(ExecutorService threads) {
        threads.shutdownNow();
        boolean interrupted = false;
        while (!threads.isTerminated()) {
            try {
                threads.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
