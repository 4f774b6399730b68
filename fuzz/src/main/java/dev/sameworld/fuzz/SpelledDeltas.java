package dev.sameworld.fuzz;

import dev.sameworld.Disconnected;
import dev.sameworld.internal.delta.DeltaStream;
import dev.sameworld.internal.delta.DeltaWriter;
import dev.sameworld.internal.delta.Rows;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.BoolType;
import dev.sameworld.internal.type.RecordType;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.type.Type;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Range-codes DELTAS sections from plain numbers. One changed bit of a coded section garbles all that follow on its stream, where one
 * changed number here leaves the two ends in step, so that a long history can lead up to an odd residual.
 *
 * <p>A section is a byte of flags, then for each component its number plus 1, its count of rows, and each row's gap in places and its
 * residuals; then a 0, and the rest of the update as it is. The entity at a place is taken to have that number plus 1.
 */
final class SpelledDeltas {
    private static final int PRIVATE = 1;
    private static final int FRESH = 2;
    private static final int ENTITIES = 4;
    private static final int MOST_ROWS = 64;
    private static final Schema SCHEMA = GameDefinition.of(Zoo.GAME).schema();
    private static final List<String> CHANGED = List.of("Spot", "Sample", "Spot$exact");

    private final DeltaStream[] streams = {new DeltaStream(), new DeltaStream()};

    /** Adds a first view, and updates that change it. */
    static byte[] seed(Tape welcomed) {
        BitWriter view = new BitWriter();
        for (int id = 1; id <= ENTITIES; id++) {
            Section.ENTITY.start(view).uint(id).uint(CHANGED.size());
            components().forEach(index -> {
                Schema.Component component = SCHEMA.components().get(index);
                Baseline.writeChange(
                        view,
                        SCHEMA,
                        index,
                        null,
                        Baseline.atRest(component, component.type().defaultValue(), 0),
                        0);
            });
        }
        welcomed.add(Tape.Kind.MESSAGE, 0, Section.READY.start(view).toBytes());
        for (int update = 0; update < 8; update++) {
            welcomed.tick().add(Tape.Kind.SPELLED, 0, spell(update));
        }
        return welcomed.toBytes();
    }

    private static IntStream components() {
        return IntStream.range(0, SCHEMA.components().size())
                .filter(index -> CHANGED.contains(SCHEMA.components().get(index).name()));
    }

    /** Each update moves one leaf in four. A leaf with no count gets a delta that leaves it as it is. */
    private static byte[] spell(int update) {
        BitWriter out = new BitWriter().octet(update == 3 ? PRIVATE : update == 6 ? FRESH : 0);
        BitWriter deltas = new BitWriter();
        components().forEach(index -> {
            List<RecordType.Field> leaves =
                    ((RecordType) SCHEMA.components().get(index).type()).fields();
            int rows = 1 + update / 2 % 2;
            out.uint(index + 1L).uint(rows);
            for (int row = 0; row < rows; row++) {
                out.uint(row);
                for (int leaf = 0; leaf < leaves.size(); leaf++) {
                    Type type = leaves.get(leaf).type();
                    boolean moves = (leaf + update) % 4 == 0 && !(type instanceof BoolType);
                    out.sint(!moves ? 0 : type.counting() == Type.Counting.WITH_MOTION ? 9 : 1);
                    if (moves && type.counting() == Type.Counting.NONE) {
                        type.writeDelta(deltas, type.defaultValue(), type.defaultValue());
                    }
                }
            }
        });
        return out.uint(0).raw(deltas.toBytes()).toBytes();
    }

    /** What is not spelled rightly goes as it is. */
    byte[] encode(byte[] spelled) {
        BitReader in = new BitReader(spelled);
        try {
            int flags = in.octet();
            int which = flags & PRIVATE;
            DeltaStream stream = (flags & FRESH) == 0 ? streams[which].copy() : new DeltaStream();
            DeltaWriter out = new DeltaWriter(stream, which == PRIVATE);
            for (int last = 0, next;
                    (next = in.index(SCHEMA.components().size() + 1, "a component")) > last;
                    last = next) {
                write(in, next - 1, out);
            }
            byte[] coded = out.finish();
            streams[which] = stream;
            return BitWriter.join(coded, in.rest());
        } catch (Disconnected misspelled) {
            return spelled;
        }
    }

    private static void write(BitReader in, int component, DeltaWriter out) {
        int leaves = SCHEMA.components().get(component).leaves().size();
        int count = in.index(MOST_ROWS, "a count of rows");
        Rows rows = new Rows();
        long[] residuals = new long[count * leaves];
        for (int row = 0, place = -1; row < count; row++) {
            place += 1 + in.index(MOST_ROWS, "a gap");
            rows.add(place + 1L, place, row);
            for (int leaf = 0; leaf < leaves; leaf++) {
                residuals[row * leaves + leaf] = in.sint();
            }
        }
        out.write(component, leaves, rows, residuals);
    }
}
