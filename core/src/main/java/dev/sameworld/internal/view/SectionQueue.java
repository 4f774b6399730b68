package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayDeque;
import java.util.Deque;

/** Sections that go to one client whole and in order, and are never merged. */
public final class SectionQueue implements Lane, Transfers.Cargo {
    @SuppressWarnings("ArrayRecordComponent")
    private record Queued(byte[] section, long tick) {}

    private final Transfers transfers;
    private final Deque<Queued> queue = new ArrayDeque<>();
    private long bytes;
    private boolean inParts;
    private boolean held;

    SectionQueue(Transfers transfers) {
        this.transfers = transfers;
    }

    public void add(byte[] section, long tick) {
        queue.add(new Queued(section, tick));
        bytes += section.length;
    }

    /** While it is held, sections only gather. */
    public void hold(boolean hold) {
        held = hold;
    }

    public boolean held() {
        return held;
    }

    public long bytes() {
        return bytes;
    }

    /** A bound on this lets one section of any size go. */
    public long bytesAfterTheFirst() {
        return queue.isEmpty() ? 0 : bytes - start().length;
    }

    public boolean owes(long tick) {
        return !queue.isEmpty() && queue.element().tick() <= tick;
    }

    @Override
    public boolean waiting() {
        return !held && !queue.isEmpty();
    }

    @Override
    public boolean writeNext(BitWriter out, int maxBytes) {
        if (inParts) {
            return false;
        } else if (transfers.isLarge(start())) {
            inParts = true;
            transfers.add(this, this);
        } else {
            out.raw(start());
            finish();
        }
        return true;
    }

    /** Writes all that is waiting, whatever its size. */
    void flush(BitWriter out) {
        if (inParts) {
            transfers.finish(this, out);
        }
        while (waiting()) {
            out.raw(start());
            finish();
        }
    }

    @Override
    public byte[] start() {
        return queue.element().section();
    }

    @Override
    public boolean waitsInAQueue() {
        return true;
    }

    @Override
    public void finish() {
        bytes -= queue.remove().section().length;
        inParts = false;
    }
}
