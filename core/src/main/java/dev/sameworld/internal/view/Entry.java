package dev.sameworld.internal.view;

import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Section;
import java.util.BitSet;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One entity in one view: what the client has of it, and what it should have. */
final class Entry {
    enum State {
        /** The client follows the shared deltas. */
        SYNCED,
        /** It waits in the backlog for an ENTITY or GONE. */
        QUEUED,
        /** Its ENTITY is large, and waits to go in parts or is going. */
        BULKY
    }

    Published entity;
    State state = State.QUEUED;

    /** The components that the client should have, and those that it has. None means no entity. */
    BitSet wanted = Access.NOTHING;

    BitSet shown = Access.NOTHING;

    /** Unless synced: the client's baselines, and the last tick at which it was up to date. */
    @Nullable
    Baseline[] has;

    long asOf;

    /** The last send at which it went out of the player's sight, which a slow client hears of later. */
    long lostTick;

    /** Set if the client has it only to run its rules, and so is not to hear its events. */
    boolean outOfSight;

    double turn;
    boolean inFirstView;
    long signature;
    boolean unsettled;

    /** Set while its parts are going, when it cannot be dropped even if the client never had it. */
    boolean inTransit;

    Entry(Published entity) {
        this.entity = entity;
        this.has = entity.before;
    }

    boolean isSeen() {
        return !outOfSight && !wanted.isEmpty();
    }

    /** The section that brings the client up to date, or no bytes if it is. Reports each motion that it leaves out. */
    byte[] catchUp(Schema schema, long tick, @Nullable ByteTally tally, ObjIntConsumer<Baseline> onWithheld) {
        if (wanted.isEmpty()) {
            return Section.GONE.start().uint(entity.id).toBytes();
        }
        BitWriter changes = new BitWriter();
        int count = 0;
        for (int index = 0; index < has.length; index++) {
            Baseline from = shown.get(index) ? has[index] : null;
            Baseline to = wanted.get(index) ? entity.now[index] : null;
            if (from != to) {
                Schema.Component component = schema.components().get(index);
                boolean hasPrevious = from != null && from == entity.before[index];
                if (to != null && !hasPrevious && entity.hasSecretPast(index, to) && to.moving(component, tick)) {
                    onWithheld.accept(to, index);
                    to = to.withoutMotion();
                }
                long start = changes.bitLength();
                Baseline.writeChange(changes, schema, index, from, to, tick);
                if (tally != null) {
                    tally.add(index, changes.bitLength() - start);
                }
                count++;
            }
        }
        return count == 0
                ? new byte[0]
                : Section.ENTITY
                        .start()
                        .uint(entity.id)
                        .uint(count)
                        .raw(changes.toBytes())
                        .toBytes();
    }
}
