package dev.sameworld.internal.room;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.edit.Allowance;
import dev.sameworld.internal.edit.Edit;
import dev.sameworld.internal.edit.IdSet;
import dev.sameworld.internal.edit.Merge;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.EditorIds;
import dev.sameworld.internal.game.EditorIds.Run;
import dev.sameworld.internal.view.View;
import dev.sameworld.internal.world.Column;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The ids under which one connection's edits may spawn. Unlike those for predictions they are the player's, and are saved before
 * the client hears of them, so that an edit keeps its ids through any drop or restart.
 */
final class EditorGrants {
    /** A run starts a page of a column. */
    private static final int PAGE = 1 << Column.PAGE_BITS;

    /** A burst of joins must leave the game's own rules some of the ids that a saved room has reserved. */
    private static final long LEFT_FOR_RULES = 1 << 22;

    private static final int BYTES_FOR_A_RUN = 64;

    private final Room room;
    private final Seat seat;
    private final View view;
    private final ComponentType column;
    private final int maxEntities;
    private final boolean needed;
    private boolean offered;
    private boolean told;
    private boolean mayBeShort = true;

    EditorGrants(Room room, Seat seat, View view) {
        this.room = room;
        this.seat = seat;
        this.view = view;
        this.column = room.world.components().editorIds;
        this.maxEntities = room.directory.limits.maxEditEntities();
        this.needed = room.game.definition.schema().editable() && !seat.spectator;
        view.marks.holdFirstView(needed);
    }

    private EditorIds held() {
        long login = seat.ledger().login();
        EditorIds ids = room.world.read(seat.player.id(), column) instanceof EditorIds stored ? stored : EditorIds.NONE;
        return ids.login() == login ? ids : new EditorIds(login, ids.fresh(), List.of());
    }

    /** Roughly the bytes that an edit has to go through to keep them up. */
    long weight() {
        return (long) BYTES_FOR_A_RUN * held().removed().size();
    }

    /** Called each tick. It leaves the player enough for two edits of the greatest size. */
    void topUp() {
        if (needed && !told && room.storage().problem() != null) {
            tell(List.of());
        }
        if (!needed || !mayBeShort) {
            return;
        }
        EditorIds ids = held();
        long left = ids.fresh().stream().mapToLong(Run::count).sum();
        Run more = new Run(roundUp(room.nextId()), left < 2L * maxEntities ? roundUp(3L * maxEntities - left) : 0);
        List<Run> fresh = new ArrayList<>(ids.fresh());
        List<Run> news = new ArrayList<>(offered ? List.of() : fresh);
        if (more.count() > 0) {
            fresh.add(more);
            news.add(more);
            if (more.end() > room.storage().idLimit() - LEFT_FOR_RULES || !grant(ids, fresh, more)) {
                return;
            }
        }
        mayBeShort = false;
        offered = true;
        if (!news.isEmpty()) {
            room.storage().whenSaved(() -> tell(news));
        }
    }

    private boolean grant(EditorIds ids, List<Run> fresh, Run more) {
        return room.rules.run("a grant of ids", tx -> {
                    tx.log().write(Entity.WORLD.id(), room.world.components().nextId, more.end());
                    write(tx, new EditorIds(ids.login(), fresh, ids.removed()));
                })
                == null;
    }

    private void tell(List<Run> runs) {
        told = true;
        view.marks.grant(Allowance.section(maxEntities, runs));
        view.marks.holdFirstView(false);
    }

    private static long roundUp(long count) {
        return (count + PAGE - 1) / PAGE * PAGE;
    }

    /** Refuses unless each spawn has a fresh id, or brings back what this player removed. */
    void spend(Transaction tx, Edit edit, long lastNew) {
        List<Long> spawned = edit.ids(Edit.Action.SPAWN);
        List<Long> despawned = edit.ids(Edit.Action.DESPAWN);
        if (spawned.isEmpty() && despawned.isEmpty()) {
            return;
        }
        EditorIds ids = held();
        IdSet fresh = IdSet.of(ids.fresh());
        List<Long> revived =
                spawned.stream().filter(id -> id > lastNew || !fresh.remove(id)).collect(Collectors.toList());
        List<Run> removed = revived.isEmpty() ? new ArrayList<>(ids.removed()) : without(ids.removed(), revived);
        IdSet gone = new IdSet();
        despawned.forEach(gone::add);
        removed.addAll(gone.runs());
        int forgotten = Math.max(0, removed.size() - 2 * maxEntities);
        List<Run> kept = new ArrayList<>(removed.subList(forgotten, removed.size()));
        write(tx, new EditorIds(ids.login(), above(ids.fresh(), lastNew), kept));
    }

    /** Ids are used in order, so no client can cut its runs into pieces for the room to keep. */
    private static List<Run> above(List<Run> fresh, long used) {
        return IdSet.of(fresh).within(new Run(used + 1, Long.MAX_VALUE - used - 1));
    }

    private static List<Run> without(List<Run> removed, List<Long> revived) {
        IdSet left = IdSet.of(removed);
        for (long id : revived) {
            if (!left.remove(id)) {
                throw Merge.conflict(id, "", "");
            }
        }
        List<Run> kept = new ArrayList<>();
        removed.forEach(run -> kept.addAll(left.within(run)));
        return kept;
    }

    void discard(Transaction tx, long lastNew) {
        if (lastNew != Entity.NONE.id() && needed) {
            EditorIds ids = held();
            write(tx, new EditorIds(ids.login(), above(ids.fresh(), lastNew), ids.removed()));
        }
    }

    /** What a player removed from one map is not to come back on another. */
    static void forgetRemoved(Transaction tx, WorldState world, Player player) {
        ComponentType column = world.components().editorIds;
        if (world.read(player.id(), column) instanceof EditorIds ids) {
            tx.log().write(player.id(), column, new EditorIds(ids.login(), ids.fresh(), List.of()));
        }
    }

    private void write(Transaction tx, EditorIds ids) {
        tx.log().write(seat.player.id(), column, ids);
        mayBeShort = true;
    }
}
