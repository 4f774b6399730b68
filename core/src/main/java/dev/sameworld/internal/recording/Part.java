package dev.sameworld.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.sameworld.internal.grid.Cells;
import dev.sameworld.internal.grid.ChunkDeltas;
import dev.sameworld.internal.grid.GridShape;
import dev.sameworld.internal.grid.WholeChunks;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.world.Column;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of a recording that is being read. Values stay as the bytes of their rows until they are asked for, so a large world
 * takes about the memory that it took in its room. Chunks are held as {@link Cells}.
 */
public final class Part {
    public static final String CHUNKS = "$chunks";

    private final String name;

    /** Null for the chunks. */
    private final @Nullable Type type;

    private final List<GridShape> grids;
    private final Column<Object> stored = new Column<>();

    Part(String name, @Nullable Type type, List<GridShape> grids) {
        this.name = name;
        this.type = type;
        this.grids = grids;
    }

    public String name() {
        return name;
    }

    public boolean holdsChunks() {
        return type == null;
    }

    /** Whether it is one of the game's components, and not the engine's. */
    public boolean inGame() {
        return !name.contains("$");
    }

    public Type type() {
        return requireNonNull(type);
    }

    /** To be read only. */
    public Column<Object> stored() {
        return stored;
    }

    /** Null if there is no such value. */
    public @Nullable Object wire(long id) {
        byte[] row = (byte[]) stored.get(id);
        return row == null ? null : BadRecording.decoding(name + " of " + id, () -> RowPatches.decode(type(), row));
    }

    /** Whether both have the same type, and the same value or none. */
    public boolean sameAs(Part other, long id) {
        return Objects.deepEquals(stored.get(id), other.stored.get(id)) && Objects.equals(type, other.type);
    }

    void apply(long id, int operation, byte[] bytes) {
        Object before = stored.get(id);
        if (before == null && operation != Format.WHOLE) {
            throw BitReader.malformed("it changes " + name + " of " + id + ", which is not there");
        }
        stored.put(id, operation == Format.REMOVE ? null : after(id, before, operation, bytes));
    }

    private Object after(long id, @Nullable Object before, int operation, byte[] bytes) {
        if (type == null) {
            return operation == Format.WHOLE
                    ? WholeChunks.unpack(gridOf(id), id, bytes)
                    : ChunkDeltas.apply((Cells) requireNonNull(before), bytes);
        }
        return switch (operation) {
            case Format.XOR -> RowPatches.applyXor((byte[]) requireNonNull(before), bytes);
            case Format.DELTA -> RowPatches.applyDelta(type, (byte[]) requireNonNull(before), bytes);
            default -> bytes;
        };
    }

    private GridShape gridOf(long chunk) {
        if (!GridShape.isChunk(chunk) || GridShape.numberOf(chunk) >= grids.size()) {
            throw BitReader.malformed("a chunk is in no grid");
        }
        return grids.get(GridShape.numberOf(chunk));
    }
}
