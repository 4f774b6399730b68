package dev.sameworld.internal.room;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import dev.sameworld.internal.wire.Bounds;
import java.util.Comparator;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One bound on the memory of all that is on its way to and from a server's peers. Each queue has a bound of its own, but those
 * times the connections come to far more than any heap. Past this one, whoever holds the most is dropped. Any thread may use it.
 */
public final class Buffers {
    /** Holdings are rounded down to this, so ordinary play never takes the lock. */
    private static final long GRAIN_BYTES = 1024;

    /** More than a socket gains in one read. */
    private static final long LEAP_BYTES = 256 << 10;

    private final long mostBytes;
    private final int percent;

    /** Apart, so that neither a crowd of stalled handshakes nor one of players can take the others' half. */
    private final Crowd strangers = new Crowd();

    private final Crowd players = new Crowd();

    /** Those who have been dropped, until the thread that has their memory lets go of it. */
    private final Crowd leaving = new Crowd();

    private long opened;
    private volatile boolean over;

    public Buffers(Limits limits, long heapBytes) {
        this.percent = limits.maxBufferedPercent();
        this.mostBytes = heapBytes / 100 * percent;
    }

    private static final class Crowd {
        /** The largest first, and of those the oldest. */
        final TreeSet<Account> holders = new TreeSet<>(Comparator.<Account>comparingLong(account -> -account.bytes)
                .thenComparingLong(account -> account.serial));

        long bytes;
    }

    /** What one peer holds in one place. */
    public final class Account {
        private final long serial;
        private final Consumer<Disconnected> drop;
        private volatile long bytes;

        /** Null once it is closed. */
        private @Nullable Crowd crowd = strangers;

        private Account(long serial, Consumer<Disconnected> drop) {
            this.serial = serial;
            this.drop = drop;
        }

        /** Says what it holds now. It may drop anyone, so the caller must hold no lock. */
        public void hold(long held) {
            if (note(held)) {
                shed(this);
            } else {
                shed();
            }
        }

        /** As {@link #hold}, but leaves {@link Buffers#shed} to the caller. Returns whether it has grown by a leap. */
        boolean note(long held) {
            long rounded = held - held % GRAIN_BYTES;
            long before = bytes;
            if (rounded != before) {
                synchronized (Buffers.this) {
                    move(crowd, rounded);
                }
            }
            return rounded - before >= LEAP_BYTES;
        }

        /** Its handshake is over. */
        public void admit() {
            synchronized (Buffers.this) {
                move(crowd == strangers ? players : crowd, bytes);
            }
        }

        public void close() {
            synchronized (Buffers.this) {
                move(null, 0);
            }
        }

        private void move(@Nullable Crowd to, long held) {
            if (crowd != null) {
                crowd.holders.remove(this);
                crowd.bytes -= bytes;
            }
            crowd = to;
            bytes = held;
            if (to != null && held > 0) {
                to.holders.add(this);
                to.bytes += held;
            }
            over = strangers.bytes + players.bytes > mostBytes;
        }
    }

    /** The callback runs at most once, on any thread, and must lead to {@link Account#close}. */
    public synchronized Account open(Consumer<Disconnected> drop) {
        return new Account(opened++, drop);
    }

    public synchronized long heldBytes() {
        return strangers.bytes + players.bytes + leaving.bytes;
    }

    /** Drops the largest holders until the rest fit. The caller must hold no lock. */
    void shed() {
        while (over) {
            Account largest;
            synchronized (this) {
                if (!over) {
                    return;
                }
                largest = (2 * strangers.bytes > mostBytes ? strangers : players).holders.first();
                largest.move(leaving, largest.bytes);
            }
            largest.drop.accept(why(largest));
        }
    }

    /** Others let go only in their rooms' next ticks. If too many have yet to, the one that has just leapt goes too, as it can at once. */
    void shed(Account leaper) {
        shed();
        synchronized (this) {
            if (heldBytes() - mostBytes <= mostBytes / 4 || leaper.crowd == null || leaper.crowd == leaving) {
                return;
            }
            leaper.move(leaving, leaper.bytes);
        }
        leaper.drop.accept(why(leaper));
    }

    /** A client that is told this comes back, and sends again whatever had no result. */
    private Disconnected why(Account dropped) {
        return new Disconnected(
                Disconnected.Reason.UNAVAILABLE,
                "the server's " + mostBytes + " bytes of buffers are full, and this connection held " + dropped.bytes
                        + Bounds.cite("maxBufferedPercent", percent));
    }
}
