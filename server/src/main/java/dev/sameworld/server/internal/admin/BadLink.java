package dev.sameworld.server.internal.admin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sameworld.internal.room.Detour;
import dev.sameworld.server.internal.json.Members;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Makes one player's link worse, as TCP would show it: messages are late, but never lost or out of order. */
final class BadLink implements Detour {
    /** Past this a way delivers at once, and the connection's own limits take over. */
    private static final long MOST_HELD_BYTES = 4 << 20;

    private static final int OVERHEAD_BYTES = 64;
    private static final long LONGEST_MILLIS = 5000;

    /**
     * @param delayMillis added to the round trip, half each way
     * @param jitterMillis the most that is added to that at random, half each way
     * @param bytesPerSecond towards the client, or 0 for no cap
     */
    record Faults(long delayMillis, long jitterMillis, long bytesPerSecond) {
        static final Faults NONE = new Faults(0, 0, 0);

        static Faults read(Members json) {
            return new Faults(
                    json.optional("delayMillis", Call.between(0, LONGEST_MILLIS))
                            .orElse(0L),
                    json.optional("jitterMillis", Call.between(0, LONGEST_MILLIS))
                            .orElse(0L),
                    json.optional("bytesPerSecond", Call.between(0, Integer.MAX_VALUE))
                            .orElse(0L));
        }

        JsonNode toJson() {
            return Routes.object()
                    .put("delayMillis", delayMillis)
                    .put("jitterMillis", jitterMillis)
                    .put("bytesPerSecond", bytesPerSecond);
        }
    }

    private record Held(int bytes, long sentNanos, double luck, Runnable deliver) {}

    private final ScheduledExecutorService timer;
    private final Way down = new Way(true);
    private final Way up = new Way(false);
    private volatile Faults faults = Faults.NONE;

    /** @param timer has one thread, which makes every delivery */
    BadLink(ScheduledExecutorService timer) {
        this.timer = timer;
    }

    Faults faults() {
        return faults;
    }

    /** Applies to what is already on its way too, so that lifting a cap is felt at once. */
    void set(Faults now) {
        faults = now;
        down.wake(0);
        up.wake(0);
    }

    @Override
    public void toClient(int bytes, Runnable deliver) {
        down.add(bytes, deliver);
    }

    @Override
    public void fromClient(int bytes, Runnable deliver) {
        up.add(bytes, deliver);
    }

    @Override
    public void hurry() {
        set(Faults.NONE);
    }

    private final class Way {
        private final boolean capped;
        private final Deque<Held> held = new ArrayDeque<>();
        private @Nullable Future<?> alarm;
        private long heldBytes;

        /** When the cap had let the last message through. */
        private long freeNanos = System.nanoTime();

        Way(boolean capped) {
            this.capped = capped;
        }

        synchronized void add(int bytes, Runnable deliver) {
            held.add(new Held(
                    bytes, System.nanoTime(), ThreadLocalRandom.current().nextDouble(), deliver));
            heldBytes += bytes + OVERHEAD_BYTES;
            if (held.size() == 1 || heldBytes > MOST_HELD_BYTES) {
                wake(0);
            }
        }

        synchronized void wake(long inNanos) {
            if (alarm != null) {
                alarm.cancel(false);
            }
            try {
                alarm = timer.schedule(this::deliverWhatIsDue, inNanos, TimeUnit.NANOSECONDS);
            } catch (RejectedExecutionException stopped) {
                held.clear();
            }
        }

        /** Deliveries are made outside the lock, as they take the connection's. */
        private void deliverWhatIsDue() {
            for (Held next; (next = takeIfDue()) != null; ) {
                next.deliver().run();
            }
        }

        private synchronized @Nullable Held takeIfDue() {
            Held first = held.peek();
            if (first == null) {
                return null;
            }
            Faults now = faults;
            boolean limited = capped && now.bytesPerSecond() > 0 && heldBytes <= MOST_HELD_BYTES;
            long through = !limited
                    ? first.sentNanos()
                    : first.sentNanos()
                            + Math.max(0, freeNanos - first.sentNanos())
                            + TimeUnit.SECONDS.toNanos(first.bytes()) / now.bytesPerSecond();
            double lateMillis = (now.delayMillis() + first.luck() * now.jitterMillis()) / 2;
            long wait = through + (long) (lateMillis * 1e6) - System.nanoTime();
            if (wait > 0 && heldBytes <= MOST_HELD_BYTES) {
                wake(wait);
                return null;
            }
            freeNanos = through;
            heldBytes -= first.bytes() + OVERHEAD_BYTES;
            return held.remove();
        }
    }
}
