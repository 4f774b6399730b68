package dev.sameworld.internal.view;

import dev.sameworld.internal.form.Hashes;
import dev.sameworld.internal.type.Baseline;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.wire.Places;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one view. Those that the client is behind on wait in a backlog that holds no values, only who is
 * behind: it is bounded by the view, and what finally goes is the newest state.
 */
final class Contents implements Lane {
    /** The furthest entity gets a turn for every so many of the nearest's. */
    private static final double LONGEST_WAIT = 256;

    /** A baseline that the client got without its motion, so that it cannot read a delta coded against that. */
    private record Withheld(Entry entry, int component, Baseline baseline) {}

    private final List<Withheld> withheld = new ArrayList<>();
    private boolean anyWithheld;
    private final Publisher publisher;
    private final Eye eye;
    private final Transfers transfers;
    private final Entries entries = new Entries();
    /** The entities of which the client may get more than anyone can. */
    private final TreeSet<Long> privy = new TreeSet<>();

    private final TreeSet<Entry> backlog = new TreeSet<>(
            Comparator.<Entry>comparingDouble(entry -> entry.turn).thenComparing(entry -> entry.entity.id));

    final boolean simulates;
    final BitSet leftOut;

    private double currentTurn;
    private long signature;
    private int firstViewLeft;
    private int unsettled;

    Contents(Publisher publisher, Eye eye, Transfers transfers, boolean simulates) {
        this.simulates = simulates;
        this.leftOut = publisher.leftOut(simulates);
        // It has other components of the same entities than an ordinary view has.
        this.signature = simulates ? publisher.salt : 0;
        this.publisher = publisher;
        this.eye = eye;
        this.transfers = transfers;
    }

    @Nullable
    Entry find(long id) {
        return entries.find(id);
    }

    int size() {
        return entries.size();
    }

    List<Entry> all() {
        return entries.all();
    }

    /** The entries for these ids. It walks whichever side is shorter. */
    List<Entry> among(IdSet ids) {
        List<Entry> found = new ArrayList<>();
        if (ids.size() < entries.size()) {
            ids.forEach(id -> {
                Entry entry = entries.find(id);
                if (entry != null) {
                    found.add(entry);
                }
            });
        } else {
            for (Entry entry : entries.all()) {
                if (ids.has(entry.entity.id)) {
                    found.add(entry);
                }
            }
        }
        return found;
    }

    /**
     * Whether the client is up to date with every entity, and each is in sight. Then {@link #places} says all that the entries
     * would, from one small array.
     */
    boolean settled() {
        return unsettled == 0;
    }

    void setOutOfSight(Entry entry, boolean outOfSight) {
        entry.outOfSight = outOfSight;
        count(entry, outOfSight || entry.state != Entry.State.SYNCED);
    }

    private void count(Entry entry, boolean isUnsettled) {
        unsettled += (isUnsettled ? 1 : 0) - (entry.unsettled ? 1 : 0);
        entry.unsettled = isUnsettled;
    }

    Places<Entry> places() {
        return entries.places;
    }

    void settlePlaces() {
        entries.settle();
    }

    Set<Long> privy() {
        return privy;
    }

    /** Equal for two views whose clients have the same entities, and are behind on the same ones. */
    long signature() {
        return signature;
    }

    void want(Published entity, @Nullable Entry known, BitSet visible) {
        BitSet components = visible;
        if (visible.intersects(leftOut)) {
            components = (BitSet) visible.clone();
            components.andNot(leftOut);
        }
        if (known == null && components.isEmpty()) {
            return;
        }
        Entry entry = known == null ? new Entry(entity) : known;
        boolean changed = entry.entity != entity || !components.equals(entry.wanted);
        if (changed && components.isEmpty()) {
            entry.lostTick = publisher.edition().tick;
        }
        if (changed) {
            publisher.watched.watch(entity, components, publisher.edition());
            if (known != null) {
                publisher.watched.unwatch(entry.entity, entry.wanted);
            }
        }
        entry.wanted = components;
        if (known == null) {
            entries.add(entry);
            entry.asOf = publisher.edition().previousTick;
            enqueue(entry);
        } else if (changed && entry.state == Entry.State.SYNCED) {
            fallBehind(entry);
        }
        entry.entity = entity;
        if (entity.access.allOpen(components)) {
            privy.remove(entity.id);
        } else {
            privy.add(entity.id);
        }
        if (components.isEmpty() && entry.shown.isEmpty() && !entry.inTransit) {
            forget(entry);
        }
    }

    /** Takes a synced entry off the shared stream, before this send's deltas. */
    void fallBehind(Entry entry) {
        entry.has = entry.entity.before;
        entry.asOf = publisher.edition().previousTick;
        enqueue(entry);
    }

    /** Called before each send's deltas. Where one follows a withheld motion, the client catches up instead. */
    void skipUnreadableDeltas() {
        if (!anyWithheld) {
            return;
        }
        withheld.removeIf(each -> {
            Entry entry = each.entry();
            int index = each.component();
            if (entry.entity.now[index] == each.baseline()) {
                return !each.baseline().moving(publisher.schema.components().get(index), publisher.edition().tick);
            }
            if (entry.state == Entry.State.SYNCED && entry.shown.get(index)) {
                fallBehind(entry);
            }
            return true;
        });
        anyWithheld = !withheld.isEmpty();
    }

    /** Weighted fair queuing: a turn comes sooner for what is near, and every turn comes. */
    private void enqueue(Entry entry) {
        double distance = entry.wanted.isEmpty() ? 0 : eye.distanceTo(entry.entity);
        entry.turn = currentTurn + Math.min(LONGEST_WAIT, 1 + Math.sqrt(distance));
        entry.state = Entry.State.QUEUED;
        backlog.add(entry);
        sign(entry);
    }

    private void forget(Entry entry) {
        entries.remove(entry);
        publisher.watched.unwatch(entry.entity, entry.wanted);
        backlog.remove(entry);
        transfers.cancel(entry);
        leaveFirstView(entry);
        count(entry, false);
    }

    @Override
    public boolean writeNext(BitWriter out, int maxBytes) {
        if (backlog.isEmpty()) {
            return false;
        }
        Entry entry = backlog.first();
        currentTurn = entry.turn;
        catchUp(entry, out);
        return true;
    }

    /** Writes a queued entry's section, or hands it over to go in parts. */
    void catchUp(Entry entry, BitWriter out) {
        backlog.remove(entry);
        Catch first = new Catch(entry);
        byte[] section = first.start();
        if (transfers.isLarge(section)) {
            entry.inTransit = false;
            entry.state = Entry.State.BULKY;
            transfers.add(entry, first);
        } else {
            out.raw(section);
            first.finish();
        }
    }

    /** Leaves the client up to date with an entity, however large. */
    void catchUpAtOnce(Long id, BitWriter out) {
        Entry entry = entries.find(id);
        if (entry != null && entry.inTransit) {
            transfers.finishCurrent(out);
        }
        if (entry != null && entry.state != Entry.State.SYNCED && entries.find(id) != null) {
            backlog.remove(entry);
            transfers.cancel(entry);
            Catch whole = new Catch(entry);
            out.raw(whole.start());
            whole.finish();
        }
    }

    /** One catching up, which in parts may end many sends after it starts. */
    private final class Catch implements Transfers.Cargo {
        private final Entry entry;
        private @Nullable Baseline[] baselines;
        private BitSet components = Access.NOTHING;
        private long tick;

        Catch(Entry entry) {
            this.entry = entry;
            this.baselines = entry.has;
        }

        @Override
        public byte[] start() {
            baselines = entry.entity.now;
            components = entry.wanted;
            tick = publisher.edition().tick;
            entry.inTransit = true;
            return entry.catchUp(publisher.schema, tick, publisher.tally, (baseline, index) -> {
                withheld.add(new Withheld(entry, index, baseline));
                anyWithheld = true;
            });
        }

        @Override
        public void finish() {
            entries.show(entry, components);
            entry.inTransit = false;
            entry.has = baselines;
            entry.asOf = tick;
            leaveFirstView(entry);
            if (baselines != entry.entity.now || !components.equals(entry.wanted)) {
                enqueue(entry);
                return;
            }
            entry.state = Entry.State.SYNCED;
            // A synced entry reads no baselines of its own, and must not keep old values alive.
            entry.has = publisher.watched.nothing;
            sign(entry);
            if (components.isEmpty()) {
                forget(entry);
            }
        }
    }

    private void sign(Entry entry) {
        long now = entry.shown.isEmpty()
                ? 0
                : Hashes.mix(Hashes.mix(publisher.salt + entry.entity.id)
                        ^ (entry.state == Entry.State.SYNCED ? publisher.salt : 0));
        signature += now - entry.signature;
        entry.signature = now;
        count(entry, entry.outOfSight || entry.state != Entry.State.SYNCED);
    }

    void markFirstView() {
        for (Entry entry : entries.all()) {
            entry.inFirstView = entry.state != Entry.State.SYNCED;
            firstViewLeft += entry.inFirstView ? 1 : 0;
        }
    }

    private void leaveFirstView(Entry entry) {
        if (entry.inFirstView) {
            entry.inFirstView = false;
            firstViewLeft--;
        }
    }

    boolean firstViewIsWhole() {
        return firstViewLeft == 0;
    }

    @Override
    public boolean waiting() {
        return !backlog.isEmpty();
    }

    /** It can still be asked what it had, but is never updated again. */
    void close() {
        entries.all().forEach(entry -> publisher.watched.unwatch(entry.entity, entry.wanted));
    }

    boolean owes(long tick) {
        return entries.all().stream().anyMatch(entry -> entry.state != Entry.State.SYNCED && entry.asOf < tick);
    }
}
