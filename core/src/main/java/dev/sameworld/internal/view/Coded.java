package dev.sameworld.internal.view;

import dev.sameworld.internal.delta.DeltaStream;
import org.jspecify.annotations.Nullable;

/** A DELTAS section, and the stream before and after it. Several views may hold it, and with it the same stream. */
final class Coded {
    static final byte[] NO_BYTES = new byte[0];

    /** Where every stream starts, and also no section at all. */
    static final Coded START = new Coded(new DeltaStream(), new DeltaStream(), NO_BYTES, 0, null);

    static {
        START.shared = true;
    }

    final DeltaStream before;
    final DeltaStream after;
    final byte[] bytes;
    final int changes;

    /** Null unless someone is measuring. */
    final long @Nullable [] bitsByComponent;

    /** Once it is set, the next section must be coded on a copy of the stream. */
    boolean shared;

    Coded(DeltaStream before, DeltaStream after, byte[] bytes, int changes, long @Nullable [] bitsByComponent) {
        this.before = before;
        this.after = after;
        this.bytes = bytes;
        this.changes = changes;
        this.bitsByComponent = bitsByComponent;
    }

    boolean inPlace() {
        return before == after;
    }

    boolean isEmpty() {
        return bytes.length == 0;
    }
}
