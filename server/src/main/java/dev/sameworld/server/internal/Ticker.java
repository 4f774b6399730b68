package dev.sameworld.server.internal;

import dev.sameworld.internal.room.Room;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Schedules one room's ticks, less those that it sleeps through. A room that is behind goes to the back of the queue after each. */
final class Ticker {
    private final Room room;
    private final Pace pace;
    private final ScheduledExecutorService pool;
    private final BooleanSupplier tick;

    /** Set while the room sleeps. */
    private @Nullable Future<?> alarm;

    private long idleTicks;

    /** @param tick runs one, and returns whether the room is still open */
    Ticker(Room room, Pace pace, ScheduledExecutorService pool, BooleanSupplier tick) {
        this.room = room;
        this.pace = pace;
        this.pool = pool;
        this.tick = tick;
        room.sleep.onWake(this::wake);
    }

    void run() {
        room.share.behindBy(pace.nanosOverdue(System.nanoTime()));
        if (tick.getAsBoolean()) {
            scheduleNext();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void scheduleNext() {
        long now = System.nanoTime();
        long wait = pace.nanosUntilNext(now);
        idleTicks = room.sleep.ticksLeft();
        if (idleTicks == 0) {
            pool.schedule(this::run, wait, TimeUnit.NANOSECONDS);
        } else {
            alarm = pool.schedule(this::wake, pace.nanosUntil(idleTicks, now), TimeUnit.NANOSECONDS);
        }
    }

    /** The room takes up its old schedule. An alarm that rings as it is cancelled can only cut a later sleep short. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private synchronized void wake() {
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
            long now = System.nanoTime();
            room.sleep.pass(pace.passOverdue(idleTicks, now));
            pool.schedule(this::run, pace.nanosUntil(0, now), TimeUnit.NANOSECONDS);
        }
    }
}
