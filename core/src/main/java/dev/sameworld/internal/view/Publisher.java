package dev.sameworld.internal.view;

import dev.sameworld.Player;
import dev.sameworld.internal.game.ComponentDeclaration;
import dev.sameworld.internal.game.ComponentType;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.Location;
import dev.sameworld.internal.game.Member;
import dev.sameworld.internal.game.Ownership;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.type.Schema;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a room's committed changes into the one stream that all its views share. A still entity is never looked at, and
 * of one that no view has, it notes only that it moved or was reshaped.
 */
public final class Publisher {
    private static final Comparator<Published> BY_ID = Comparator.comparing(entity -> entity.id);

    public final ChunkFeed chunks;

    /** Null unless someone is measuring. */
    public @Nullable ByteTally tally;

    final WorldState world;
    final Schema schema;

    /** Secret, so that no player can arrange for their view's signature to equal another's. */
    final long salt;

    final Watched watched;
    final IndexLease lease;
    final Changed changed = new Changed(this);

    private final Components components;
    private final @Nullable ComponentType locating;
    private IdSet reshapedIds = new IdSet();
    private IdSet touchedIds = new IdSet();
    private List<Published> stale = new ArrayList<>();

    /** Whether any player's groups have changed since the last send. */
    private boolean regrouped;

    private Edition edition = new Edition(0, null, new IdSet(), new IdSet());

    public Publisher(WorldState world, Schema schema, ChunkFeed chunks, long salt) {
        this.chunks = chunks;
        this.world = world;
        this.schema = schema;
        this.salt = salt;
        this.components = world.components();
        Location location = components.location();
        this.locating = location == null ? null : location.component();
        this.watched = new Watched(world, schema);
        this.lease = new IndexLease(world);
    }

    public void committed(ChangeLog.Change change) {
        ComponentType type = change.type();
        // This is nearly every change of a large world, so it is kept short.
        if (type.role() != ComponentDeclaration.Role.ENGINE && change.before() != null && change.after() != null) {
            if (type == locating) {
                touchedIds.add(change.id());
            }
            Published entity = watched.find(change.id());
            if (entity != null) {
                markStale(entity, type, false);
            }
        } else if (type.replicated() || type == components.alive || type == components.audiences) {
            noteShape(change);
        } else if (change.after() instanceof Member after) {
            regrouped |= !after.groups().equals(change.before() instanceof Member before ? before.groups() : Set.of());
        }
    }

    /** For a component that came or went, or one of the engine's, which may change who sees the rest. */
    private void noteShape(ChangeLog.Change change) {
        ComponentType type = change.type();
        boolean newViewers = type == components.audiences
                || type == components.holder
                || type == components.avatar
                || type == components.zone
                || (type == components.owner
                        && !Ownership.of(change.before())
                                .player()
                                .equals(Ownership.of(change.after()).player()));
        boolean reshaped = newViewers || change.before() == null || change.after() == null;
        if (reshaped) {
            reshapedIds.add(change.id());
            touchedIds.add(change.id());
        }
        Published entity = watched.find(change.id());
        if (entity != null) {
            markStale(entity, type, newViewers);
            entity.reshaped |= reshaped;
        }
    }

    private void markStale(Published entity, ComponentType type, boolean newViewers) {
        if (entity.staleSince < 0) {
            entity.staleSince = world.tick();
            stale.add(entity);
        }
        if (type.replicated()) {
            entity.stale.set(type.index());
        }
        ComponentType exact = type.exact();
        if (exact != null) {
            entity.stale.set(exact.index());
        }
        entity.moved |= type == locating;
        // A value that is held back for its rate may be one that the new viewers were never allowed.
        entity.cut |= newViewers || type == components.jumps;
        // An owner's next patches are made against what comes with its new epoch.
        entity.hurried |= entity.cut || type == components.owner;
    }

    /** Has the entity's changes go with the next send, whatever their components' rates. */
    public void hurry(long id) {
        Published entity = watched.find(id);
        if (entity != null && entity.staleSince >= 0) {
            entity.hurried = true;
        }
    }

    /** Has one player get the component with the next send. If they have an exact form of it, others keep to its rate. */
    void hurry(long id, ComponentType type, Player player) {
        Published entity = watched.find(id);
        ComponentType exact = type.exact();
        if (entity != null && entity.staleSince >= 0 && type.replicated()) {
            entity.urgent.set((exact != null && entity.access.isExactFor(player) ? exact : type).index());
        }
    }

    public void hurryAll() {
        stale.forEach(entity -> entity.hurried = true);
    }

    /** Every view must then be updated before the next call. */
    public void publish() {
        chunks.publish();

        edition.withDeltas.forEach(Publisher::age);
        edition.touched.forEach(Publisher::age);
        watched.dropUnwatched();
        lease.startSend();
        edition = new Edition(world.tick(), edition, reshapedIds, touchedIds);
        reshapedIds = new IdSet();
        touchedIds = new IdSet();
        List<Published> due = stale;
        stale = new ArrayList<>();
        due.removeIf(entity -> entity.views == 0);
        due.sort(BY_ID);
        due.forEach(this::publish);
        regrouped = false;
    }

    private static void age(Published entity) {
        entity.before = entity.now;
        entity.deltas = null;
        entity.touched = false;
        entity.guarded = false;
    }

    private void publish(Published entity) {
        if (entity.reshaped) {
            reshape(entity);
        }
        if (entity.reshaped || entity.moved) {
            entity.place = world.place(entity.id);
            entity.touched = true;
            edition.touched.add(entity);
        }
        if (entity.cut) {
            entity.cut = false;
            entity.cutTick = edition.tick;
        }
        boolean held = false;
        for (int index = entity.stale.nextSetBit(0); index >= 0; index = entity.stale.nextSetBit(index + 1)) {
            if (mustWait(entity, index)) {
                held = true;
            } else {
                entity.stale.clear(index);
                publish(entity, index);
            }
        }
        if (entity.deltas != null) {
            edition.withDeltas.add(entity);
        }
        if (entity.guarded) {
            edition.guarded.add(entity);
        }
        entity.reshaped = false;
        entity.moved = false;
        entity.hurried = false;
        entity.urgent.clear();
        if (held) {
            stale.add(entity);
        } else {
            entity.staleSince = -1;
        }
    }

    private void reshape(Published entity) {
        entity.access = world.exists(entity.id) ? Access.of(world, entity.id) : Access.GONE;
        for (int index = 0; index < entity.now.length; index++) {
            if (entity.now[index] != null && !entity.access.isSent(index)) {
                entity.stale.set(index);
            }
        }
        entity.reshapedTick = edition.tick;
        edition.reshaped.add(entity);
        if (entity.gone()) {
            watched.forget(entity);
        }
    }

    private boolean mustWait(Published entity, int index) {
        Baseline last = entity.now[index];
        return last != null
                && !entity.hurried
                && !entity.urgent.get(index)
                && (!regrouped || entity.access.isOpen(index))
                && entity.access.isSent(index)
                && edition.tick - last.tick() < schema.components().get(index).period();
    }

    private void publish(Published entity, int index) {
        Baseline last = entity.now[index];
        if (last == null) {
            return;
        }
        Baseline next = null;
        if (entity.access.isSent(index)) {
            next = watched.baseline(entity.id, index, edition.tick);
            if (!edition.add(entity, index, schema.components().get(index), last, next)) {
                return;
            }
        }
        if (entity.now == entity.before) {
            entity.now = entity.now.clone();
        }
        entity.now[index] = next;
    }

    Edition edition() {
        return edition;
    }

    Finder finder(BitSet leftOut) {
        return edition.finders.computeIfAbsent(leftOut, key -> new Finder(world, edition, lease, key));
    }

    /** Whether a change made by this tick is still to be published. */
    boolean owes(long tick) {
        if (edition.tick < tick) {
            return true;
        }
        for (Published entity : stale) {
            for (int index = entity.stale.nextSetBit(0); index >= 0; index = entity.stale.nextSetBit(index + 1)) {
                Baseline last = entity.now[index];
                if (entity.staleSince <= tick && last != null && last.tick() < tick) {
                    return true;
                }
            }
        }
        return false;
    }
}
