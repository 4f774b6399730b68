package dev.sameworld.client.internal;

import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.RoomAddress;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Waits in real time for lines that another thread feeds. */
abstract class BlockingPump implements Route.Pump {
    private @Nullable Line line;

    abstract void connect(Line opened, @Nullable RoomAddress other, String node);

    @Override
    public final Line dial(@Nullable RoomAddress other) {
        return dial(other, GIVEN);
    }

    @Override
    public final Line dial(@Nullable RoomAddress other, String node) {
        Line opened = new Line(this::nanoTime);
        line = opened;
        connect(opened, other, node);
        return opened;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public final double jitter() {
        return Math.random();
    }

    @Override
    public void pass(long nanos) {
        try {
            if (line != null) {
                line.await(nanos);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the thread was interrupted while it waited for the server");
        }
    }
}
