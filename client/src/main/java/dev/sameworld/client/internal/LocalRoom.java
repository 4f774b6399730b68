package dev.sameworld.client.internal;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.Shell;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A room that runs on its only player's thread, on a clock that stops while the game does. */
public final class LocalRoom implements Shell, Route.Pump {
    /** A longer gap between frames is a pause, and is not made up. */
    private static final long LONGEST_STEP_NANOS = 250_000_000;

    /** There is no network to spare, and nobody else to be fair to. */
    private static final Limits LIMITS = Limits.DEFAULT.withClientBytesPerSecond(Line.MAX_BYTES);

    private final SecureRandom secrets = new SecureRandom();
    private final ExecutorService slowWork = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "sameworld-work");
        thread.setDaemon(true);
        return thread;
    });
    private final Line line = new Line(this::nanoTime);
    private final Directory directory;
    private @Nullable Room room;
    private long realNanos = System.nanoTime();
    private long clockNanos;
    private long ticks;

    public LocalRoom(Game game) {
        // Whatever the game lets strangers do, its only player may open the room.
        directory = new Directory(
                List.of(game.toBuilder()
                        .mayCreate(any -> true)
                        .acceptVersions(any -> true)
                        .build()),
                LIMITS,
                this);
        InProcess.connect(line, directory, game.name(), "local");
    }

    @Override
    public Line line() {
        return line;
    }

    @Override
    public void pass(long nanos) {
        if (nanos > 0) {
            new BlockingPump(line)
                    .pass(room == null ? 0 : Math.min(nanos, room.ticks().toNanos(ticks) - clockNanos));
        }
        long now = System.nanoTime();
        long until = clockNanos + Math.min(now - realNanos, LONGEST_STEP_NANOS);
        realNanos = now;
        while (room != null && room.ticks().toNanos(ticks) <= until) {
            // Each update arrives at its own tick's time, so the frame rate does not look like jitter.
            clockNanos = Math.max(clockNanos, room.ticks().toNanos(ticks++));
            tick(room);
        }
        clockNanos = until;
    }

    private void tick(Room open) {
        if (!open.tick()) {
            room = null;
        }
    }

    /** One last tick handles the player's leaving, and runs the room's closing hooks. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void stop() {
        directory.stop();
        if (room != null) {
            tick(room);
        }
        slowWork.shutdown();
    }

    @Override
    public long nanoTime() {
        return clockNanos;
    }

    @Override
    public void fillSecret(byte[] bytes) {
        secrets.nextBytes(bytes);
    }

    @Override
    public void runSlowWork(Runnable work) {
        slowWork.execute(work);
    }

    @Override
    public void start(Room opened) {
        room = opened;
    }
}
