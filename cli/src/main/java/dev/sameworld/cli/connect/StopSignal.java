package dev.sameworld.cli.connect;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the process after Ctrl-C until this is closed, so that the player can say goodbye and leave no avatar behind. */
public final class StopSignal implements AutoCloseable {
    private final CountDownLatch finished = new CountDownLatch(1);

    /** The request runs on another thread. */
    public StopSignal(Runnable askToFinish, int patienceSeconds) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(askToFinish, patienceSeconds), "sameworld-stop"));
    }

    private void stop(Runnable askToFinish, int patienceSeconds) {
        askToFinish.run();
        try {
            finished.await(patienceSeconds, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        finished.countDown();
    }
}
