package dev.sameworld.internal.view;

import dev.sameworld.internal.world.CellIndex;
import dev.sameworld.internal.world.WorldState;
import org.jspecify.annotations.Nullable;

/** The views' use of the world's spatial index: it is built a slice in each send, and let go when none needs it. */
final class IndexLease {
    static final int ENTITIES_PER_SEND = 16_384;

    /** Long enough for a page to be reloaded. */
    static final int KEPT_SECONDS = 10;

    private final WorldState world;
    private boolean builtInThisSend;
    private long neededTick;

    IndexLease(WorldState world) {
        this.world = world;
    }

    void startSend() {
        builtInThisSend = false;
        if (world.tick() - neededTick > (long) KEPT_SECONDS * world.ticks().perSecond()) {
            world.releaseCells();
        }
    }

    void renew() {
        neededTick = world.tick();
    }

    /** Null until it is whole. */
    @Nullable
    CellIndex index() {
        int slice = builtInThisSend ? 0 : ENTITIES_PER_SEND;
        builtInThisSend = true;
        return world.buildCells(slice);
    }
}
