package dev.sameworld.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.Protocol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A recording's state at one tick, which moves forwards. Reading blocks, so it does not run on a room's thread. */
public final class Cursor {
    public static final long NEVER = Long.MAX_VALUE;

    private final RecordingFile file;
    private final Schema schema;
    private final List<Part> parts = new ArrayList<>();
    private BitReader entries = new BitReader(new byte[0]);
    private long nextBlock;
    private long tick;
    private long nextTick;
    private long nextSkipped;

    Cursor(RecordingFile file, long keyOffset) {
        this.file = file;
        this.schema = file.head().schema();
        file.head().parts().forEach((name, type) -> parts.add(new Part(name, type, schema.grids())));
        parts.add(new Part(Part.CHUNKS, null, schema.grids()));
        nextBlock = keyOffset;
        BadRecording.decoding("the key frame at byte " + keyOffset, this::readKey);
    }

    private long readKey() {
        Block block;
        do {
            block = requireNonNull(file.usableBlockAt(nextBlock));
            nextBlock = block.end();
            for (entries = block.entries(file.source); entries.hasMore(); ) {
                readCells(entries.uint(Format.CELLS, Long.MAX_VALUE, "an entry's code"), cell -> {});
            }
        } while (block.kind() == Block.Kind.KEY_PART);
        tick = block.tick();
        if (moreEntries()) {
            entries.uint(Format.TICK, Format.TICK, "a tick's first entry");
            readTick();
        } else {
            nextTick = NEVER;
        }
        return tick;
    }

    /** The last tick in which something happened. */
    public long tick() {
        return tick;
    }

    /** The next such tick, or {@link #NEVER}. */
    public long nextTick() {
        return nextTick;
    }

    /** For a tick from {@link #tick} to before the next: whether it was merged into that one, so that its state is not known. */
    public boolean skipped(long when) {
        return when < nextTick && when >= nextTick - nextSkipped;
    }

    /** The first tick after this one, from which on the state may no longer be the present one. */
    public long knownUntil() {
        return nextTick - nextSkipped;
    }

    public List<Part> parts() {
        return parts;
    }

    public @Nullable Part part(String name) {
        return parts.stream()
                .filter(part -> part.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public Part alive() {
        return requireNonNull(part(RecordedColumns.ALIVE));
    }

    /** Moves to {@link #nextTick}, which there must be. */
    public Frame advance() {
        return BadRecording.decoding("tick " + nextTick, this::readFrame);
    }

    private Frame readFrame() {
        List<Frame.Cell> changed = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        long skipped = nextSkipped;
        long lostEvents = 0;
        tick = nextTick;
        nextTick = NEVER;
        nextSkipped = 0;
        while (nextTick == NEVER && moreEntries()) {
            long code = entries.uint(0, Long.MAX_VALUE, "an entry's code");
            if (code == Format.TICK) {
                readTick();
            } else if (code == Format.EVENT) {
                events.add(readEvent());
            } else if (code == Format.LOST_EVENTS) {
                lostEvents = readId("a count of events");
            } else {
                readCells(code, changed::add);
            }
        }
        return new Frame(tick, skipped, changed, events, lostEvents);
    }

    private boolean moreEntries() {
        for (Block block; !entries.hasMore() && (block = file.usableBlockAt(nextBlock)) != null; ) {
            entries = block.holdsDiffs() ? block.entries(file.source) : entries;
            nextBlock = block.end();
        }
        return entries.hasMore();
    }

    private void readTick() {
        nextTick = tick + entries.uint(1, file.lastTick() - tick, "a step in ticks");
        nextSkipped = entries.uint(0, nextTick - tick - 1, "a count of skipped ticks");
    }

    private Event readEvent() {
        int type = entries.index(schema.events().size(), "an event's number");
        Player to = new Player(readId("a player"));
        Entity at = new Entity(readId("an entity"));
        return new Event(type, schema.events().get(type).type().read(entries), to, at);
    }

    private long readId(String what) {
        return entries.uint(0, Protocol.MAX_SAFE_INTEGER, what);
    }

    private void readCells(long code, Consumer<Frame.Cell> changed) {
        if (code - Format.CELLS >= parts.size()) {
            throw BitReader.malformed("there is no entry of kind " + code);
        }
        Part part = parts.get((int) (code - Format.CELLS));
        long lastId = part.holdsChunks() ? Long.MAX_VALUE : Protocol.MAX_SAFE_INTEGER;
        for (long id = 0, step; (step = entries.uint(0, lastId - id, "a step in ids")) != 0; ) {
            id += step;
            long header = entries.uint(0, Long.MAX_VALUE, "a cell's length");
            byte[] bytes = entries.raw(entries.checkCount(header / Format.OPERATIONS, Block.MOST_BYTES, "a cell"));
            part.apply(id, (int) (header % Format.OPERATIONS), bytes);
            changed.accept(new Frame.Cell(part, id));
        }
    }
}
