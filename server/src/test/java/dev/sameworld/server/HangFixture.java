package dev.sameworld.server;

import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** For tests whose rules hang until the gate lets them go. */
abstract class HangFixture extends AdminFixture {
    final Semaphore hung = new Semaphore(0);
    final Semaphore gate = new Semaphore(0);

    @BeforeAll
    static void loadTheEngine() {
        warmUp();
    }

    @AfterEach
    void letGo() {
        gate.release(100);
    }

    /** It ignores interrupts, as a loop would. */
    boolean hang() {
        hung.release();
        gate.acquireUninterruptibly();
        return true;
    }
}
