package dev.sameworld.internal.view;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.PartCutter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Large sections, which go one at a time and in parts so that nothing else waits for them. */
final class Transfers implements Lane {
    interface Cargo {
        /** Called when its turn comes, so that the section holds the newest state. */
        byte[] start();

        /** What else bounds it, if anything does. */
        default @Nullable BulkWindow window() {
            return null;
        }

        /** False if the section is made for this transfer alone. */
        default boolean waitsInAQueue() {
            return false;
        }

        void finish();
    }

    private static final int SMALLEST_PART_BYTES = 256;
    private static final int LARGEST_PART_BYTES = 16_384;

    private final int partBytes;
    private final Map<Object, Cargo> queue = new LinkedHashMap<>();
    private @Nullable Cargo current;
    private @Nullable PartCutter cutter;
    private int heldBytes;

    Transfers(long bytesPerSend) {
        this.partBytes = (int) Math.max(SMALLEST_PART_BYTES, Math.min(LARGEST_PART_BYTES, bytesPerSend));
    }

    int partBytes() {
        return partBytes;
    }

    /** The size of the section under way, unless a queue counts it. */
    int heldBytes() {
        return heldBytes;
    }

    boolean isLarge(byte[] section) {
        return section.length > partBytes;
    }

    void add(Object key, Cargo cargo) {
        queue.put(key, cargo);
    }

    /** Only what has not started can be cancelled. */
    void cancel(Object key) {
        queue.remove(key);
    }

    void finishCurrent(BitWriter out) {
        while (current != null) {
            writePart(out, partBytes);
        }
    }

    /** Writes the rest of this cargo at once, whether or not it has started. */
    void finish(Object key, BitWriter out) {
        Cargo cargo = queue.remove(key);
        if (cargo == null) {
            finishCurrent(out);
        } else {
            out.raw(cargo.start());
            cargo.finish();
        }
    }

    @Override
    public boolean waiting() {
        return current != null || !queue.isEmpty();
    }

    @Override
    public boolean writeNext(BitWriter out, int maxBytes) {
        if (current == null) {
            return startNext(out);
        }
        BulkWindow window = current.window();
        long room = window == null ? maxBytes : Math.min(maxBytes, window.room());
        if (window != null && window.room() <= 0) {
            return false;
        }
        writePart(out, (int) room);
        return true;
    }

    private void writePart(BitWriter out, int maxBytes) {
        Cargo cargo = requireNonNull(current);
        int before = out.byteLength();
        if (requireNonNull(cutter).writeNext(out, Math.max(SMALLEST_PART_BYTES, Math.min(maxBytes, partBytes)))) {
            cargo.finish();
            current = null;
            cutter = null;
            heldBytes = 0;
        }
        BulkWindow window = cargo.window();
        if (window != null) {
            window.spend((long) out.byteLength() - before);
        }
    }

    private boolean startNext(BitWriter out) {
        Iterator<Cargo> waiting = queue.values().iterator();
        if (!waiting.hasNext()) {
            return false;
        }
        Cargo cargo = waiting.next();
        waiting.remove();
        byte[] section = cargo.start();
        if (isLarge(section) || cargo.window() != null) {
            current = cargo;
            cutter = new PartCutter(section);
            heldBytes = cargo.waitsInAQueue() ? 0 : section.length;
            // An ENTITY's ticks count from its first part, so that part must go in this update.
            writePart(out, 0);
            return true;
        }
        out.raw(section);
        cargo.finish();
        return true;
    }
}
