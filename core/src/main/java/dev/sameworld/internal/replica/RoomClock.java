package dev.sameworld.internal.replica;

import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/** Estimates the room's clock and the round trip from pings. */
public final class RoomClock {
    private static final int QUICK_PINGS = 5;
    private static final long QUICK_INTERVAL_NANOS = 100_000_000;
    private static final long INTERVAL_NANOS = 2_000_000_000;
    private static final int KEPT_PONGS = 8;
    private static final int KEPT_PINGS = 32;

    private record Pong(long roundTripNanos, long aheadNanos) {}

    private final Map<Long, Long> sentNanos = new HashMap<>();
    private final Deque<Pong> pongs = new ArrayDeque<>();
    private long pings;
    private long nextPingNanos;

    /** The room's clock less this side's. */
    private long aheadNanos;

    long roomNanos(long nowNanos) {
        return nowNanos + aheadNanos;
    }

    Duration roundTrip() {
        return pongs.isEmpty()
                ? Duration.ZERO
                : Duration.ofNanos(pongs.getLast().roundTripNanos());
    }

    public void pingIfDue(BitWriter out, long nowNanos) {
        if (pings == 0 || nowNanos - nextPingNanos >= 0) {
            sentNanos.put(++pings, nowNanos);
            sentNanos.remove(pings - KEPT_PINGS);
            nextPingNanos = nowNanos + (pings < QUICK_PINGS ? QUICK_INTERVAL_NANOS : INTERVAL_NANOS);
            Section.PING.start(out).uint(pings);
        }
    }

    /** Until a pong comes, this is wrong by only the one-way delay. */
    void hear(long roomNanos, long arrivalNanos) {
        if (pongs.isEmpty()) {
            aheadNanos = roomNanos - arrivalNanos;
        }
    }

    void pong(long id, long heldNanos, long roomNanos, long arrivalNanos) {
        Long sent = sentNanos.remove(id);
        if (sent == null) {
            return;
        }
        long roundTrip = Math.max(0, arrivalNanos - sent - heldNanos);
        pongs.add(new Pong(roundTrip, roomNanos + roundTrip / 2 - arrivalNanos));
        if (pongs.size() > KEPT_PONGS) {
            pongs.remove();
        }
        // The quickest trip waited least in queues, so its two halves are the most nearly equal.
        aheadNanos = pongs.stream()
                .reduce((best, each) -> each.roundTripNanos() <= best.roundTripNanos() ? each : best)
                .orElse(pongs.getLast())
                .aheadNanos();
    }
}
