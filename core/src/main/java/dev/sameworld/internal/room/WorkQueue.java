package dev.sameworld.internal.room;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs jobs in order on a few of the shell's threads, which are many because slow work mostly waits. These jobs compute. */
final class WorkQueue {
    private static final int MOST_WORKERS = 4;

    private final Shell shell;
    private final Deque<Runnable> jobs = new ArrayDeque<>();
    private int workers;

    WorkQueue(Shell shell) {
        this.shell = shell;
    }

    /** The job must not throw. */
    synchronized void add(Runnable job) {
        jobs.add(job);
        hire();
    }

    /** Called each tick as well, as the shell may have refused. */
    synchronized void hire() {
        if (!jobs.isEmpty() && workers < MOST_WORKERS) {
            workers++;
            try {
                shell.runSlowWork(this::work);
            } catch (RejectedExecutionException busy) {
                workers--;
            }
        }
    }

    private void work() {
        for (Runnable job; (job = nextOrQuit()) != null; ) {
            job.run();
        }
    }

    private synchronized @Nullable Runnable nextOrQuit() {
        workers -= jobs.isEmpty() ? 1 : 0;
        return jobs.poll();
    }
}
