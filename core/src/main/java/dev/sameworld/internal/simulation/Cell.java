package dev.sameworld.internal.simulation;

import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;

/** One simulated component of one entity. */
record Cell(Tracked column, long id) {
    static Cell read(BitReader in, Plan plan) {
        return new Cell(plan.read(in), in.uint(1, Protocol.MAX_SAFE_INTEGER, "an entity"));
    }

    BitWriter write(BitWriter out) {
        return out.uint(column.number).uint(id);
    }
}
