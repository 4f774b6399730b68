package dev.sameworld.internal.recording;

import dev.sameworld.internal.wire.BitWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers entries, and writes them in blocks that each can be read alone. */
final class BlockWriter {
    private static final int USUAL_BYTES = 1 << 20;
    private static final int NO_PART = -1;

    private final OutputStream out;

    /** The start of the block, if it has a large cell. That is not copied, as the heap may have no room for it twice. */
    private final List<byte[]> pieces = new ArrayList<>();

    private long pieceBytes;
    private BitWriter entries = new BitWriter();
    private long offset;
    private long entryBytes;
    private long tick;
    private boolean inKey;

    /** Whether the last block ended in the middle of a tick. */
    private boolean split;

    /** The entry of a tick is written along with the first thing that happened in it. */
    private @Nullable Moment unannounced;

    private int openPart = NO_PART;
    private long lastId;

    BlockWriter(OutputStream out) {
        this.out = out;
    }

    void begin(Head head, long firstTick) {
        tick = firstTick;
        put(new BitWriter()
                .raw(Format.MAGIC.toArray())
                .bits(Format.VERSION, Short.SIZE)
                .toBytes());
        entries.raw(head.encode());
        cut(Block.Kind.HEAD);
    }

    /** All that has been written, before compression. */
    long entryBytes() {
        return entryBytes + blockBytes();
    }

    private long blockBytes() {
        return pieceBytes + entries.byteLength();
    }

    /** The state that the cells give is that of the last tick written. */
    void key(Runnable writeCells) {
        flush();
        inKey = true;
        writeCells.run();
        cut(Block.Kind.KEY);
        inKey = false;
    }

    void tick(Moment moment, Runnable writeEntries) {
        unannounced = moment;
        if (moment.skipped() > 0) {
            announce();
        }
        writeEntries.run();
        unannounced = null;
        closeCells();
        if (split || blockBytes() >= USUAL_BYTES) {
            cut(Block.Kind.DIFFS);
        }
    }

    private void announce() {
        Moment moment = unannounced;
        if (moment != null) {
            entries.uint(Format.TICK).uint(moment.tick() - tick).uint(moment.skipped());
            tick = moment.tick();
            unannounced = null;
        }
    }

    /** Starts an entry, and returns where its fields go. */
    BitWriter entry(int code) {
        closeCells();
        if (blockBytes() >= USUAL_BYTES) {
            cut(inKey ? Block.Kind.KEY_PART : Block.Kind.DIFFS_PART);
        }
        announce();
        return entries.uint(code);
    }

    /** A part's cells come in id order. */
    void cell(int part, long id, int operation, byte[] bytes) {
        if (part != openPart || blockBytes() >= USUAL_BYTES) {
            entry(Format.CELLS + part);
            openPart = part;
            lastId = 0;
        }
        entries.uint(id - lastId).uint((long) Format.OPERATIONS * bytes.length + operation);
        if (bytes.length < USUAL_BYTES) {
            entries.raw(bytes);
        } else {
            endPiece();
            pieces.add(bytes);
            pieceBytes += bytes.length;
        }
        lastId = id;
    }

    private void endPiece() {
        pieces.add(entries.toBytes());
        pieceBytes += entries.byteLength();
        entries = new BitWriter();
    }

    private void closeCells() {
        if (openPart != NO_PART) {
            entries.uint(0);
            openPart = NO_PART;
        }
    }

    /** Called between ticks. */
    void flush() {
        if (blockBytes() > 0) {
            cut(Block.Kind.DIFFS);
        }
    }

    void end(long lastTick) {
        flush();
        tick = Math.max(tick, lastTick);
        cut(Block.Kind.END);
    }

    private void cut(Block.Kind kind) {
        closeCells();
        if (blockBytes() > Block.MOST_BYTES) {
            throw new IllegalStateException("a value of about " + (blockBytes() >> 20) + " MiB is too large");
        }
        endPiece();
        put(Block.encode(offset, kind, tick, pieces.toArray(new byte[0][])));
        entryBytes += pieceBytes;
        pieces.clear();
        pieceBytes = 0;
        split = kind == Block.Kind.DIFFS_PART;
    }

    private void put(byte[] bytes) {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        offset += bytes.length;
    }
}
