package dev.sameworld.testkit;

import dev.sameworld.internal.replica.Dialer;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.RoomAddress;
import java.util.function.LongSupplier;

/** For a session whose messages and clock a test handles itself. */
record OneLine(Line line, LongSupplier nanos) implements Dialer {
    @Override
    public Line dial(RoomAddress other) {
        return line;
    }

    @Override
    public String firstRoom(String game) {
        return "test";
    }

    @Override
    public long nanoTime() {
        return nanos.getAsLong();
    }

    @Override
    public double jitter() {
        return 0;
    }
}
