package dev.sameworld.server;

import java.util.concurrent.CountDownLatch;

/** Lets a test hold up a rule. */
final class Gate {
    private Gate() {}

    /** Blocks until the latch opens, and returns false if the thread is interrupted first. */
    static boolean passes(CountDownLatch latch) {
        try {
            latch.await();
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }
}
