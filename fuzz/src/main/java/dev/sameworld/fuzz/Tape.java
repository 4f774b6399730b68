package dev.sameworld.fuzz;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What one side hears, and when. An entry is a piece whose first byte holds the ticks before it, its kind and its link. */
public final class Tape {
    public static final int LINKS = 4;

    private static final int LONGEST_WAIT = 7;
    private static final int MOST_TICKS = 100;
    private static final List<Kind> KINDS = List.of(Kind.values());

    /** A target passes over those that mean nothing to it. */
    public enum Kind {
        MESSAGE,
        /** A new link, with the path that it asks for. */
        OPEN,
        LOST,
        /** Bytes that go to a socket as they are. */
        RAW,
        /** Stands for the game's true SCHEMA, which would otherwise take most of the mutations. */
        SCHEMA,
        /** A byte that counts the plain bytes that follow, and then the rest of the message, which is yet to be compressed. */
        DEFLATED,
        /** An update that starts with a DELTAS as {@link SpelledDeltas} takes it. */
        SPELLED,
        NOTHING
    }

    @SuppressWarnings("ArrayRecordComponent")
    public record Entry(Kind kind, int link, byte[] content) {}

    private final List<byte[]> pieces = new ArrayList<>();
    private int waited;

    /** The number says which variant of its target it is for. */
    public Tape(int variant) {
        pieces.add(new byte[] {(byte) variant});
    }

    public static int variantOf(byte[] input, int variants) {
        return Pieces.choice(input, variants);
    }

    public Tape tick() {
        return ++waited == LONGEST_WAIT ? add(Kind.NOTHING, 0, new byte[0]) : this;
    }

    public Tape add(Kind kind, int link, byte[] content) {
        pieces.add(new BitWriter()
                .bits(waited, 3)
                .bits(KINDS.indexOf(kind), 3)
                .bits(link, 2)
                .raw(content)
                .toBytes());
        waited = 0;
        return this;
    }

    public byte[] toBytes() {
        return Pieces.join(pieces);
    }

    /** Ends with a few ticks more, for the last entries to take effect. */
    public static void play(byte[] input, Runnable tick, Consumer<Entry> hear) {
        List<byte[]> all = Pieces.split(input);
        int ticks = 0;
        for (byte[] piece : all.subList(1, all.size())) {
            if (piece.length > 0) {
                BitReader in = new BitReader(piece);
                for (long wait = in.bits(3); wait > 0 && ticks++ < MOST_TICKS; wait--) {
                    tick.run();
                }
                hear.accept(new Entry(KINDS.get((int) in.bits(3)), (int) in.bits(2), in.rest()));
            }
        }
        for (int last = 0; last < 3; last++) {
            tick.run();
        }
    }
}
