package dev.sameworld.cli.connect;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds the process for a moment after Ctrl-C, so that the player can say goodbye and leave no avatar behind. */
final class StopSignal implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 1;

    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean raised;

    StopSignal() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::raise, "sameworld-stop"));
    }

    boolean raised() {
        return raised;
    }

    private void raise() {
        raised = true;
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
