package dev.sameworld.cli.connect;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the process after Ctrl-C until this is closed, so that the player can say goodbye and leave no avatar behind. */
public final class StopSignal implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 3;

    private final CountDownLatch finished = new CountDownLatch(1);

    /** The request runs on another thread. */
    public StopSignal(Runnable askToFinish) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(askToFinish), "sameworld-stop"));
    }

    private void stop(Runnable askToFinish) {
        askToFinish.run();
        try {
            finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        finished.countDown();
    }
}
