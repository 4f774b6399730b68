package dev.sameworld.client.internal;

import dev.sameworld.internal.replica.Line;
import java.util.concurrent.CancellationException;

/** Waits in real time for a line that another thread feeds. */
public record BlockingPump(Line line) implements Route.Pump {
    @Override
    public void pass(long nanos) {
        try {
            line.await(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the thread was interrupted while it waited for the server");
        }
    }
}
