package dev.sameworld.internal.message;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;

/** What a client had before its eyes when its player acted: the last update, and the time that it was drawing. */
public record Seen(long updateTick, double renderTick) {
    /** The same, as ticks behind the room's present. */
    public record Lag(long update, double render) {
        public static final Lag NONE = new Lag(0, 0);
    }

    private static final double PARTS_OF_A_TICK = 256;
    private static final Seen NOT_SAID = new Seen(0, 0);

    public BitWriter write(BitWriter out, Vocabulary vocabulary) {
        return vocabulary.rewinds()
                ? out.uint(updateTick).sint(Math.round((renderTick - updateTick) * PARTS_OF_A_TICK))
                : out;
    }

    public static Seen read(BitReader in, Vocabulary vocabulary) {
        if (!vocabulary.rewinds()) {
            return NOT_SAID;
        }
        long updateTick = in.uint(0, Protocol.MAX_SAFE_INTEGER, "the tick that was seen");
        return new Seen(updateTick, updateTick + in.sint() / PARTS_OF_A_TICK);
    }

    public Lag lagAt(long tick) {
        return new Lag(Math.max(0, tick - updateTick), Math.max(0, tick - renderTick));
    }
}
