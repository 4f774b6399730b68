package dev.sameworld.internal.simulation;

import dev.sameworld.internal.view.SectionQueue;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts something large into compressed sections, off the room's thread and only as fast as one client takes them. */
final class Pieces {
    /** Reads only from snapshots. */
    interface Source {
        /** Writes until the piece has about this many bytes, and returns whether more is to come. */
        boolean fill(BitWriter piece, int bytes);
    }

    private static final int PIECE_BYTES = 128 << 10;
    private static final int PIECES_AT_ONCE = 8;
    private static final int QUEUED_BYTES = 1 << 20;

    private final Note kind;
    private final Source source;
    private boolean working;
    private boolean exhausted;
    private @Nullable Throwable failure;
    private long bytes;

    Pieces(Note kind, Source source) {
        this.kind = kind;
        this.source = source;
    }

    private record Batch(List<byte[]> sections, boolean last) {}

    /** Called each tick. Returns whether the last piece has joined the queue. */
    boolean advance(SectionQueue queue, Offload offload) {
        if (failure != null) {
            throw new IllegalStateException("a snapshot could not be encoded", failure);
        }
        if (!working && !exhausted && queue.bytes() < QUEUED_BYTES) {
            working = true;
            offload.run(this::cut, outcome -> {
                working = false;
                failure = outcome.failure().orElse(null);
                if (failure == null) {
                    exhausted = outcome.value().last();
                    for (byte[] section : outcome.value().sections()) {
                        queue.add(section, 0);
                        bytes += section.length;
                    }
                }
            });
        }
        return exhausted;
    }

    long bytes() {
        return bytes;
    }

    private Batch cut() {
        List<byte[]> sections = new ArrayList<>();
        boolean more = true;
        while (more && sections.size() < PIECES_AT_ONCE) {
            BitWriter piece = new BitWriter();
            more = source.fill(piece, PIECE_BYTES);
            sections.add(kind.deflated(piece));
        }
        return new Batch(sections, !more);
    }
}
