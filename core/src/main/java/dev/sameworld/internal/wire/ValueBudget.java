package dev.sameworld.internal.wire;

import dev.sameworld.Disconnected;

/** Bounds what a client's bytes decode to. One byte can be an item that takes fifty in memory, or a record 30 deep. */
public final class ValueBudget {
    private static final int LEAST_VALUES = 1 << 19;
    private static final int SENT_BYTES_FOR_A_VALUE = 4;
    private static final int HELD_BYTES_FOR_A_VALUE = 32;

    private final long most;
    private long spent;

    /** For a section that may have so many bytes. */
    public ValueBudget(int maxBytes) {
        this.most = mostFor(maxBytes);
    }

    public static int mostFor(int maxBytes) {
        return Math.max(LEAST_VALUES, maxBytes / SENT_BYTES_FOR_A_VALUE);
    }

    /** For the next section. */
    public void renew() {
        spent = 0;
    }

    void spend(int values) {
        spent += values;
        if (spent > most) {
            throw new Disconnected(
                    Disconnected.Reason.TOO_LARGE,
                    "there are more than " + most + " items, records and fields at once, a limit that rises with"
                            + " maxCommandBytes");
        }
    }

    /** Roughly the memory that the values so far take. */
    public long heldBytes() {
        return HELD_BYTES_FOR_A_VALUE * spent;
    }
}
