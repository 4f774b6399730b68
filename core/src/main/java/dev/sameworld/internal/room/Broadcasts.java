package dev.sameworld.internal.room;

import dev.sameworld.Limits;
import dev.sameworld.Refusal;
import dev.sameworld.internal.wire.Bounds;

/**
 * Keeps players' commands from emitting more to everyone than a client may be sent, or a few who flood a chat would have all the rest
 * dropped as too slow. While the room is within its allowance anyone may use it all, and past that each has an equal share.
 */
final class Broadcasts {
    /** What an event counts for beyond its size, as queues have a bound on their number too. */
    static final int BYTES_FOR_AN_EVENT = 256;

    private static final int BURSTS_IN_A_QUEUE = 16;

    /** What has been emitted, less what has had time to leave. */
    static final class Level {
        private double bytes;
        private long tick;

        private double drain(double perTick, long now) {
            bytes = Math.max(0, bytes - perTick * (now - tick));
            tick = now;
            return bytes;
        }
    }

    private final Room room;
    private final Level ofAll = new Level();

    Broadcasts(Room room) {
        this.room = room;
    }

    /** Throws a {@link Refusal} if the sender has had their share. */
    void charge(Level sender, long bytes) {
        if (bytes == 0) {
            return;
        }
        Limits limits = room.directory.limits;
        double burst = (double) limits.maxQueuedBytes() / BURSTS_IN_A_QUEUE;
        double perTick = limits.clientBytesPerSecond() / 2.0 / room.ticks().perSecond();
        int members = Math.max(1, room.roster.members().size());
        double own = sender.drain(perTick / members, room.world.tick());
        if (ofAll.drain(perTick, room.world.tick()) > burst && own + bytes > burst / members) {
            throw new Refusal(
                    Refusal.Kind.BUSY,
                    "players are sending more events to everyone than a client may be sent"
                            + Bounds.cite("clientBytesPerSecond", limits.clientBytesPerSecond()),
                    null);
        }
        // Capped, so that what the room had to spare is not held against the sender for long.
        sender.bytes = Math.min(own + bytes, burst / members);
        ofAll.bytes += bytes;
    }
}
