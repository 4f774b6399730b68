package dev.sameworld.internal.simulation;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;

/** The first note of a connection: where its stream begins, and how many values its snapshot has. */
record Start(long firstTick, long lastSequence, long values, boolean alwaysStreams, boolean diagnosed) {
    static Start read(BitReader in) {
        return new Start(
                in.uint(0, Protocol.MAX_SAFE_INTEGER, "a tick"),
                in.uint(),
                in.uint(1, Integer.MAX_VALUE, "a count of values"),
                in.flag(),
                in.flag());
    }

    BitWriter write() {
        return new BitWriter()
                .uint(firstTick)
                .uint(lastSequence)
                .uint(values)
                .flag(alwaysStreams)
                .flag(diagnosed);
    }
}
