package dev.sameworld.internal.edit;

import dev.sameworld.internal.wire.Bounds;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.ValueBudget;

/** Roughly the bytes that one edit makes a room allocate, compare and copy, which may be far more than were sent. */
public final class Effort {
    private static final int TIMES_A_COMMAND = 64;
    private static final int BYTES_FOR_A_CHANGE = 64;
    private static final int BYTES_FOR_A_FIELD = 16;

    final ValueBudget values;
    private final int maxCommandBytes;
    private final long most;
    private long bytes;

    public Effort(int maxCommandBytes) {
        this.values = new ValueBudget(Protocol.maxEditBytes(maxCommandBytes));
        this.maxCommandBytes = maxCommandBytes;
        this.most = (long) TIMES_A_COMMAND * maxCommandBytes;
    }

    /** For a client, which leaves the limit to the room. */
    public static Effort unbounded() {
        return new Effort(Integer.MAX_VALUE);
    }

    /** A change has a place for every field, however few it names. */
    void addChange(FieldTable table) {
        add(BYTES_FOR_A_CHANGE + (long) BYTES_FOR_A_FIELD * table.size());
    }

    void add(long more) {
        bytes += more;
        if (bytes > most) {
            throw EditCodec.invalid("the components that the edit names come to more than " + most + " bytes"
                    + Bounds.cite("maxCommandBytes", maxCommandBytes));
        }
    }

    public long bytes() {
        return bytes;
    }
}
