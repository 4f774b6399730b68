package dev.sameworld.client.internal;

import dev.sameworld.Game;
import dev.sameworld.Limits;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.replica.Line;
import dev.sameworld.internal.room.Directory;
import dev.sameworld.internal.room.Room;
import dev.sameworld.internal.room.Shell;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Rooms that run on their only player's thread, on a clock that stops while the game does. They are never saved. */
public final class LocalRooms implements Shell {
    /** A longer gap between frames is a pause, and is not made up. */
    private static final long LONGEST_STEP_NANOS = 250_000_000;

    /** There is no network to spare, and nobody else to be fair to. */
    private static final Limits LIMITS = Limits.DEFAULT.withClientBytesPerSecond(Line.MAX_BYTES);

    private record NextTick(Room room, long startNanos, long count) {
        long dueNanos() {
            return startNanos + room.ticks().toNanos(count);
        }
    }

    private final SecureRandom secrets = new SecureRandom();
    private final ExecutorService slowWork = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "sameworld-work");
        thread.setDaemon(true);
        return thread;
    });
    private final PriorityQueue<NextTick> ticks = new PriorityQueue<>(Comparator.comparingLong(NextTick::dueNanos));
    private final Directory directory;
    private long realNanos = System.nanoTime();
    private long clockNanos;

    private LocalRooms(Game game) {
        // Whatever the game lets strangers do, its only player may open a room.
        Game open = game.toBuilder()
                .mayCreate(any -> true)
                .acceptVersions(any -> true)
                .build();
        this.directory = new Directory(List.of(open), LIMITS, this, null, null);
    }

    public static Route routeTo(Game game) {
        if (GameDefinition.of(game).saves("local")) {
            throw new IllegalArgumentException(
                    "a local room has no store, and " + game.name() + " is saved; "
                            + "join a Server of your own with server.joining, or play game.toBuilder().saved(room -> false).build()");
        }
        return transport -> new LocalRooms(game).pump(game);
    }

    private Route.Pump pump(Game game) {
        return new InProcess(directory, game.name(), "local") {
            @Override
            public long nanoTime() {
                return clockNanos;
            }

            @Override
            public void pass(long nanos) {
                super.pass(ticks.isEmpty() ? 0 : Math.min(nanos, ticks.element().dueNanos() - clockNanos));
                catchUp();
            }

            /** One last tick handles the player's leaving, and runs the rooms' closing hooks. */
            @Override
            @SuppressWarnings("FutureReturnValueIgnored")
            public void stop() {
                directory.stop();
                ticks.forEach(next -> next.room().tick());
                ticks.clear();
                slowWork.shutdown();
            }
        };
    }

    private void catchUp() {
        long now = System.nanoTime();
        long until = clockNanos + Math.min(now - realNanos, LONGEST_STEP_NANOS);
        realNanos = now;
        while (!ticks.isEmpty() && ticks.element().dueNanos() <= until) {
            NextTick next = ticks.remove();
            // Each update arrives at its own tick's time, so the frame rate does not look like jitter.
            clockNanos = Math.max(clockNanos, next.dueNanos());
            if (next.room().tick()) {
                ticks.add(new NextTick(next.room(), next.startNanos(), next.count() + 1));
            }
        }
        clockNanos = until;
    }

    @Override
    public long nanoTime() {
        return clockNanos;
    }

    @Override
    public long wallMillis() {
        return System.currentTimeMillis();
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
    public void runStorage(Runnable work) {
        runSlowWork(work);
    }

    @Override
    public void start(Room room) {
        ticks.add(new NextTick(room, clockNanos, 0));
    }
}
