package dev.sameworld.internal.view;

import dev.sameworld.internal.wire.BitWriter;

/** One of the queues that share what an update has left after its deltas. */
interface Lane {
    boolean waiting();

    /** Takes one step, and returns false if it could not. Only what can be cut keeps to the size. */
    boolean writeNext(BitWriter out, int maxBytes);
}
