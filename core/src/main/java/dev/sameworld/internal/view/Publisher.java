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
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a room's committed changes into the one stream that all its views share. A still entity is never looked at, and
 * of one that no view has, it notes only the id.
 */
public final class Publisher {
    public final ChunkFeed chunks;

    /** Null unless someone is measuring. */
    public @Nullable ByteTally tally;

    final WorldState world;
    final Schema schema;

    /** Secret, so that no player can arrange for their view's signature to equal another's. */
    final long salt;

    final Watched watched;
    final IndexLease lease;

    /** Views are updated one at a time, and take turns with these. */
    final Selection selection = new Selection(this);

    final BitSet staying = new BitSet(0);

    private final Components components;
    private final BitSet simulated = new BitSet(0);
    private final @Nullable ComponentType locating;

    /** Those whose baselines differ from the last send's. */
    private final List<Published> changed = new ArrayList<>();

    private Unsent unsent;
    private Edition edition;

    /** The first tick with a write that no send has seen, and the tick of the oldest baseline that a held write is to replace. */
    private long staleSince = Long.MAX_VALUE;

    private long oldestHeld = Long.MAX_VALUE;

    public Publisher(WorldState world, Schema schema, ChunkFeed chunks, long salt) {
        this.chunks = chunks;
        this.world = world;
        this.schema = schema;
        this.salt = salt;
        this.components = world.components();
        components.replicated().forEach(type -> simulated.set(type.index(), type.simulated()));
        Location location = components.location();
        this.locating = location == null ? null : location.component();
        this.watched = new Watched(world, schema);
        this.lease = new IndexLease(world);
        this.edition = new Edition(0, 0, new Unsent(0));
        this.unsent = new Unsent(schema.components().size());
    }

    public void committed(ChangeLog.Change change) {
        ComponentType type = change.type();
        // This is nearly every change of a large world, so it is kept short.
        if (type.role() != ComponentDeclaration.Role.ENGINE && change.before() != null && change.after() != null) {
            if (type == locating) {
                unsent.touched.add(change.id());
            }
            markStale(change.id(), type);
        } else if (type.replicated() || type == components.alive || type == components.audiences) {
            noteShape(change);
        } else if (type == components.member) {
            unsent.refocused = true;
            unsent.regrouped |=
                    change.after() != null && !groupsOf(change.after()).equals(groupsOf(change.before()));
        }
    }

    private static Set<String> groupsOf(@Nullable Object member) {
        return member instanceof Member known ? known.groups() : Set.of();
    }

    /** For a component that came or went, or one of the engine's, which may change who sees the rest. */
    private void noteShape(ChangeLog.Change change) {
        long id = change.id();
        ComponentType type = change.type();
        boolean newViewers = type == components.audiences
                || type == components.holder
                || type == components.avatar
                || type == components.zone
                || (type == components.owner
                        && !Ownership.of(change.before())
                                .player()
                                .equals(Ownership.of(change.after()).player()));
        if (newViewers || change.before() == null || change.after() == null) {
            unsent.reshaped.add(id);
            unsent.touched.add(id);
        }
        markStale(id, type);
        // A value that is held back for its rate may be one that the new viewers were never allowed.
        boolean cut = newViewers || type == components.jumps;
        if (cut) {
            unsent.cut.add(id);
        }
        // An owner's next patches are made against what comes with its new epoch.
        if (cut || type == components.owner) {
            unsent.hurried.add(id);
        }
    }

    private void markStale(long id, ComponentType type) {
        if (type.replicated() && watched.anyGets(type.index())) {
            unsent.markStale(id, type.index());
            staleSince = Math.min(staleSince, world.tick());
        }
        ComponentType exact = type.exact();
        if (exact != null) {
            markStale(id, exact);
        }
    }

    /** Has the entity's changes go with the next send, whatever their components' rates. */
    public void hurry(long id) {
        unsent.hurried.add(id);
    }

    /** Has one player get the component with the next send. If they have an exact form of it, others keep to its rate. */
    void hurry(long id, ComponentType type, Player player) {
        Published entity = watched.find(id);
        ComponentType exact = type.exact();
        if (entity != null && type.replicated()) {
            unsent.hurry(id, (exact != null && entity.access.isExactFor(player) ? exact : type).index());
        }
    }

    public void hurryAll() {
        unsent.allHurried = true;
    }

    /** Every view must then be updated before the next call, and before the world is next written to. */
    public void publish() {
        chunks.publish();
        changed.forEach(entity -> entity.before = entity.now);
        changed.clear();
        watched.dropUnwatched();
        lease.startSend();
        Unsent due = unsent;
        unsent = new Unsent(schema.components().size());
        edition = new Edition(world.tick(), edition.tick, due);
        staleSince = Long.MAX_VALUE;
        oldestHeld = Long.MAX_VALUE;
        watched.forEachOf(due.cut, entity -> entity.cutTick = edition.tick);
        watched.forEachOf(due.reshaped, this::reshape);
        for (int index = 0; index < schema.components().size(); index++) {
            IdSet stale = due.stale(index);
            if (stale != null) {
                publish(index, stale, due);
            }
        }
    }

    private void reshape(Published entity) {
        entity.access = world.exists(entity.id) ? watched.accessTo(entity.id) : Access.GONE;
        for (int index = 0; index < entity.now.length; index++) {
            if (entity.now[index] != null && !entity.access.isSent(index)) {
                change(entity, index, null);
            }
        }
        if (entity.gone()) {
            watched.forget(entity);
        }
    }

    private void publish(int index, IdSet stale, Unsent due) {
        Schema.Component component = schema.components().get(index);
        int most = Math.min(stale.size(), watched.size());
        Changes open = new Changes(index, component, most);
        Changes guarded = new Changes(index, component, most);
        stale.forEach(id -> {
            Published entity = watched.find(id);
            Baseline last = entity == null ? null : entity.now[index];
            if (entity == null || last == null) {
                return;
            }
            boolean isOpen = entity.access.isOpen(index);
            if (edition.tick - last.tick() < component.period()
                    && (isOpen || !due.regrouped)
                    && !due.hurries(id, index)) {
                unsent.markStale(id, index);
                oldestHeld = Math.min(oldestHeld, last.tick());
                return;
            }
            Baseline next = watched.baseline(id, index, edition.tick);
            if ((isOpen ? open : guarded).add(id, last, next)) {
                change(entity, index, next);
            }
        });
        if (open.size() > 0) {
            edition.open.add(open);
        }
        if (guarded.size() > 0) {
            edition.guarded.add(guarded);
        }
    }

    private void change(Published entity, int index, @Nullable Baseline baseline) {
        if (entity.now == entity.before) {
            entity.now = entity.now.clone();
            changed.add(entity);
        }
        entity.now[index] = baseline;
    }

    Edition edition() {
        return edition;
    }

    /** The components that a client gets in another way: from the simulation, if it runs that. */
    BitSet leftOut(boolean simulates) {
        return simulates ? simulated : Access.NOTHING;
    }

    Finder finder(boolean simulates) {
        int kind = simulates ? 1 : 0;
        Finder finder = edition.finders[kind];
        if (finder == null) {
            finder = new Finder(world, edition, lease, leftOut(simulates));
            edition.finders[kind] = finder;
        }
        return finder;
    }

    /** Whether a change made by this tick may be still to be published. */
    boolean owes(long tick) {
        return edition.tick < tick || staleSince <= tick || oldestHeld < tick;
    }
}
