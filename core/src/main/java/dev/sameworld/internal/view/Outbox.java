package dev.sameworld.internal.view;

import dev.sameworld.Disconnected;
import dev.sameworld.Entity;
import dev.sameworld.Limits;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.wire.Section;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** One client's events, commands and results. Unlike state they cannot be merged, so they queue, up to a bound. */
final class Outbox implements Lane, Transfers.Cargo {
    /** The tick is that of the send that published the notice's transaction. */
    private record Queued(Notice notice, long tick) {}

    /** What a place in the queue takes, and what a notice takes beyond its section. */
    private static final int PLACE_BYTES = 32;

    private static final int NOTICE_BYTES = 64;

    private final Contents contents;
    private final Terrain terrain;
    private final SectionQueue simulation;
    private final Transfers transfers;
    private final List<Notice> arrivals = new ArrayList<>();
    private final Deque<Queued> queue = new ArrayDeque<>();
    private long queuedBytes;
    private long sharedBytes;
    private long sentBytes;
    private int results;
    private int appointments;

    /** How many of the first notice's entities are known to be up to date, and whether it is going in parts. */
    private int followed;

    private boolean inParts;

    Outbox(Contents contents, Terrain terrain, SectionQueue simulation, Transfers transfers) {
        this.simulation = simulation;
        this.terrain = terrain;
        this.contents = contents;
        this.transfers = transfers;
    }

    void add(Notice notice) {
        arrivals.add(notice);
        results += notice.kind() == Section.RESULT ? 1 : 0;
        appointments += notice.kind() == Section.HOST ? 1 : 0;
    }

    boolean holdsAnAppointment() {
        return appointments > 0;
    }

    long sentBytes() {
        return sentBytes;
    }

    /** The memory of the waiting notices that went to every client. */
    long sharedBytes() {
        return sharedBytes;
    }

    long ownBytes() {
        return queuedBytes + (long) (PLACE_BYTES + NOTICE_BYTES) * queue.size() - sharedBytes;
    }

    int results() {
        return results;
    }

    /** Called once the view is up to date, as only then is it known who sees an entity. */
    void admitArrivals(long tick) {
        for (Notice notice : arrivals) {
            if (notice.seenAt().equals(Entity.NONE) || sees(notice.seenAt(), tick)) {
                queue.add(new Queued(notice, tick));
                queuedBytes += notice.section().length;
                sharedBytes += notice.toAll() ? NOTICE_BYTES + notice.section().length : 0;
            }
        }
        arrivals.clear();
    }

    private boolean sees(Entity entity, long tick) {
        Entry entry = contents.find(entity.id());
        return entry != null
                && !entry.outOfSight
                && (!entry.wanted.isEmpty() || (entry.entity.gone() && entry.lostTick == tick));
    }

    /** The first notice is not counted in bytes, so that one of any size can go. */
    void checkBounds(Limits limits) {
        if (queue.size() > limits.maxQueuedEvents()
                || (!queue.isEmpty() && queuedBytes - start().length > limits.maxQueuedBytes())) {
            throw new Disconnected(
                    Disconnected.Reason.TOO_SLOW,
                    "the connection cannot keep up: " + queue.size() + " events of " + queuedBytes
                            + " bytes are waiting"
                            + (queue.size() > limits.maxQueuedEvents()
                                    ? Bounds.cite("maxQueuedEvents", limits.maxQueuedEvents())
                                    : Bounds.cite("maxQueuedBytes", limits.maxQueuedBytes())));
        }
    }

    @Override
    public boolean waiting() {
        return !queue.isEmpty();
    }

    @Override
    public boolean writeNext(BitWriter out, int maxBytes) {
        Queued first = queue.peek();
        if (first == null || inParts) {
            return false;
        }
        Notice notice = first.notice();
        if (!notice.follows().isEmpty() && simulation.waiting() && simulation.owes(first.tick())) {
            return false;
        }
        for (; followed < notice.follows().size(); followed++) {
            Long id = notice.follows().get(followed);
            if (GridShape.isChunk(id) && terrain.lacks(id, first.tick())) {
                return terrain.catchUp(id, out);
            }
            Entry entry = contents.find(id);
            if (entry != null && entry.state != Entry.State.SYNCED && entry.asOf < first.tick()) {
                if (entry.state == Entry.State.BULKY) {
                    return false;
                }
                contents.catchUp(entry, out);
                return true;
            }
        }
        if (transfers.isLarge(notice.section())) {
            inParts = true;
            transfers.add(this, this);
        } else {
            out.raw(start());
            finish();
        }
        return true;
    }

    @Override
    public byte[] start() {
        return queue.element().notice().section();
    }

    @Override
    public boolean waitsInAQueue() {
        return true;
    }

    @Override
    public void finish() {
        Notice sent = queue.remove().notice();
        queuedBytes -= sent.section().length;
        sharedBytes -= sent.toAll() ? NOTICE_BYTES + sent.section().length : 0;
        sentBytes += sent.section().length;
        results -= sent.kind() == Section.RESULT ? 1 : 0;
        appointments -= sent.kind() == Section.HOST ? 1 : 0;
        followed = 0;
        inParts = false;
    }

    boolean owes(long tick) {
        return !queue.isEmpty() && queue.element().tick() <= tick;
    }
}
