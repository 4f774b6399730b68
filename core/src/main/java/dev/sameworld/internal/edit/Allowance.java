package dev.sameworld.internal.edit;

import dev.sameworld.Entity;
import dev.sameworld.Refusal;
import dev.sameworld.internal.game.EditorIds.Run;
import dev.sameworld.internal.wire.BitReader;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Protocol;
import dev.sameworld.internal.wire.Section;
import java.util.List;

/** What the EDITOR sections of one connection have allowed its edits. */
public final class Allowance {
    private static final int MAX_RUNS = 1 << 22;

    private final IdSet ids = new IdSet();

    /** Ids are used in order, and those that are passed over are lost. */
    private long lastUsed;

    /** 0 until the room has said, which it never does to a spectator. */
    private long maxEntities;

    public static byte[] section(int maxEntities, List<Run> ids) {
        BitWriter out = Section.EDITOR.start().uint(maxEntities);
        return out.list(ids, run -> out.uint(run.first()).uint(run.count())).toBytes();
    }

    public void read(BitReader in) {
        maxEntities = in.uint(1, Integer.MAX_VALUE, "a limit");
        for (int left = in.count(MAX_RUNS, "a count of runs"); left > 0; left--) {
            long first = in.uint(Entity.WORLD.id() + 1, Protocol.MAX_SAFE_INTEGER, "an id");
            ids.add(new Run(first, in.uint(1, Protocol.MAX_SAFE_INTEGER - first, "a count of ids")));
        }
    }

    /** The first unused id above this one. Throws a {@link Refusal} if there is none. */
    long after(long id) {
        long next = ids.after(Math.max(id, lastUsed));
        if (next == 0) {
            throw new Refusal(Refusal.Kind.BUSY, "the client has no id to spawn with until the room sends more", null);
        }
        return next;
    }

    /** For each edit on its way, even from an earlier connection, as the room may have offered its ids again. */
    public void useUpTo(long id) {
        lastUsed = Math.max(lastUsed, id);
    }

    /** Throws a {@link Refusal} if the room would refuse an edit of so many entities. */
    public void require(int entities) {
        if (maxEntities == 0) {
            throw new Refusal("a spectator cannot edit");
        } else if (entities > maxEntities) {
            throw tooLarge(maxEntities);
        }
    }

    static Refusal tooLarge(long maxEntities) {
        return new Refusal(
                Refusal.Kind.INVALID, "an edit may name at most " + maxEntities + " entities (maxEditEntities)", null);
    }
}
