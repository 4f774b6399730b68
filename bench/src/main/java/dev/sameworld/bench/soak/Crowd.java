package dev.sameworld.bench.soak;

import dev.sameworld.Disconnected;
import dev.sameworld.Disconnected.Reason;
import dev.sameworld.bench.measure.FailedRun;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A fixed number of visits, played on one thread. When one ends, another begins. */
final class Crowd {
    private static final long FRAME_NANOS = 200_000_000;
    private static final int JOINING_AT_ONCE = 50;

    /** Longer than the server's idle timeout and its wait for a close together, so that it has to end such a socket itself. */
    private static final Duration LEFT_OPEN = Duration.ofSeconds(40);

    /** A busy machine excuses a timeout, but not these. */
    private static final Set<Reason> NEVER =
            EnumSet.of(Reason.MALFORMED, Reason.TOO_LARGE, Reason.TOO_FAST, Reason.INCOMPATIBLE, Reason.FAILED);

    private record Abandoned(long sinceNanos, Runnable close) {}

    final Guests guests;
    final long stayNanos;
    private final int size;
    private final Random random = new Random();
    private final List<Visit> visits = new ArrayList<>();
    private final Deque<Abandoned> abandoned = new ArrayDeque<>();
    private final Map<String, Long> tally = new TreeMap<>();
    private boolean closingTime;

    /** @param stay the mean length of a visit */
    Crowd(String address, int size, Duration stay, boolean strangersSaved) {
        this.guests = new Guests(address, size, strangersSaved, random);
        this.size = size;
        this.stayNanos = stay.toNanos();
    }

    void playWhile(BooleanSupplier goOn) {
        while (goOn.getAsBoolean()) {
            long now = System.nanoTime();
            visits.removeIf(visit -> !visit.play(now, closingTime));
            long joining = visits.stream().filter(Visit::joining).count();
            for (; !closingTime && visits.size() < size && joining < JOINING_AT_ONCE; joining++) {
                visits.add(new Visit(this, guests.next(), random));
            }
            while (!abandoned.isEmpty()
                    && (closingTime || now - abandoned.element().sinceNanos() > LEFT_OPEN.toNanos())) {
                abandoned.remove().close().run();
            }
            LockSupport.parkNanos(now + Math.min(FRAME_NANOS, stayNanos / 20) - System.nanoTime());
        }
    }

    /** Returns once everyone has gone. A client that cannot get back in gives up by itself. */
    void sendHome() {
        closingTime = true;
        playWhile(() -> !visits.isEmpty() || !abandoned.isEmpty());
    }

    void leaveOpen(Runnable closeSocket) {
        abandoned.add(new Abandoned(System.nanoTime(), closeSocket));
    }

    void count(String what) {
        tally.merge(what, 1L, Long::sum);
    }

    void disconnected(String how, Disconnected why) {
        if (NEVER.contains(why.reason())) {
            throw new FailedRun("a client was disconnected as " + why.reason().code() + ": " + why.getMessage(), why);
        }
        count(how + ", " + why.reason().code());
    }

    Map<String, Long> tally() {
        return tally;
    }
}
