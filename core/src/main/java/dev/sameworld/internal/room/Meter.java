package dev.sameworld.internal.room;

import dev.sameworld.Player;
import dev.sameworld.internal.game.Ticks;
import dev.sameworld.internal.view.ByteTally;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a room's time and bytes go. A room has one only while someone looks, and uses it on its own thread. */
public final class Meter {
    private static final long WINDOW_NANOS = Ticks.NANOS_PER_SECOND;
    private static final long LINGER_NANOS = 5 * Ticks.NANOS_PER_SECOND;
    private static final int TICKS_KEPT = 240;

    /** The time of one rule, or of one part of the tick. */
    public record Spent(String label, long runs, long nanos, long longestNanos) {
        private Spent plus(Spent more) {
            return new Spent(label, runs + more.runs, nanos + more.nanos, Math.max(longestNanos, more.longestNanos));
        }
    }

    /** The latest whole second. Nothing in it changes any more. */
    public record Reading(
            long nanos,
            int ticks,
            long busyNanos,
            List<Long> latestTickNanos,
            List<Spent> spent,
            ByteTally bytes,
            Map<Player, Traffic> players) {}

    public record Traffic(long sent, long received) {
        static final Traffic NONE = new Traffic(0, 0);

        private Traffic since(Traffic before) {
            return new Traffic(sent - before.sent, received - before.received);
        }
    }

    private final Room room;
    private final Map<String, Spent> spent = new HashMap<>();
    private final Deque<Long> latestTickNanos = new ArrayDeque<>();
    private Map<Connection, Traffic> totals = Map.of();
    private @Nullable Reading reading;
    private long readNanos;
    private long startNanos;
    private long busyNanos;
    private int ticks;

    Meter(Room room) {
        this.room = room;
    }

    long now() {
        return room.directory.shell.nanoTime();
    }

    /** Null until a second has been measured. The meter runs on for a while after each call. */
    @Nullable
    Reading read() {
        readNanos = now();
        return reading;
    }

    void spent(String label, long sinceNanos) {
        long nanos = now() - sinceNanos;
        spent.merge(label, new Spent(label, 1, nanos, nanos), Spent::plus);
    }

    /** Returns whether anyone is still looking. */
    boolean endTick(long sinceNanos) {
        long now = now();
        ticks++;
        busyNanos += now - sinceNanos;
        latestTickNanos.add(now - sinceNanos);
        if (latestTickNanos.size() > TICKS_KEPT) {
            latestTickNanos.remove();
        }
        if (now - readNanos >= LINGER_NANOS) {
            room.publisher.tally = null;
            return false;
        }
        if (room.publisher.tally == null || now - startNanos >= WINDOW_NANOS) {
            turnOver(now);
        }
        return true;
    }

    private void turnOver(long now) {
        Map<Player, Traffic> players = new HashMap<>();
        Map<Connection, Traffic> before = totals;
        totals = new HashMap<>();
        for (Seat seat : room.roster.seats()) {
            if (seat.session != null) {
                Connection connection = seat.session.connection;
                Traffic total = connection.traffic();
                totals.put(connection, total);
                players.put(seat.player, total.since(before.getOrDefault(connection, Traffic.NONE)));
            }
        }
        ByteTally bytes = room.publisher.tally;
        if (bytes != null) {
            reading = new Reading(
                    now - startNanos,
                    ticks,
                    busyNanos,
                    List.copyOf(latestTickNanos),
                    List.copyOf(spent.values()),
                    bytes,
                    players);
        }
        room.publisher.tally =
                new ByteTally(room.world.components().replicated().size());
        spent.clear();
        startNanos = now;
        busyNanos = 0;
        ticks = 0;
    }
}
