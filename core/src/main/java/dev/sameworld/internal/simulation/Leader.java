package dev.sameworld.internal.simulation;

import dev.sameworld.Entity;
import dev.sameworld.Player;
import dev.sameworld.internal.game.Components;
import dev.sameworld.internal.game.StepState;
import dev.sameworld.internal.view.SimulationLanes;
import dev.sameworld.internal.wire.BitWriter;
import dev.sameworld.internal.world.ChangeLog;
import dev.sameworld.internal.world.WorldState;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A room's simulation: runs its steps, and tells each simulating client of them, and of every other change, in one order. */
public final class Leader {
    /** A change larger than this, such as a new map, is quicker to send as a snapshot, which does not hold up the tick. */
    private static final int MOST_VALUES_IN_A_CHANGE = 250_000;

    /** Leaves room in a client's largest message for whatever goes along with the change. */
    private static final int MOST_BYTES_IN_A_CHANGE = Note.MAX_BYTES / 2;

    /** More ids than a simulation uses between two saves. */
    private static final long IDS_SKIPPED_AT_OPENING = 1L << 28;

    public final Reports reports;

    final Plan plan;
    final WorldState world;
    final Offload offload;
    final int sendEvery;
    final Traces traces;

    private final Stepper stepper;
    private final List<Feed> feeds = new CopyOnWriteArrayList<>();
    private long sequence;
    private long lastTick;

    public Leader(Plan plan, WorldState world, int sendEvery, Offload offload, Consumer<Reports.Report> onReport) {
        this.plan = plan;
        this.world = world;
        this.sendEvery = sendEvery;
        this.offload = offload;
        this.reports = new Reports(onReport);
        this.traces = new Traces(plan);
        this.stepper = new Stepper(plan, world, true);
    }

    /** For a room that is opening. A crash may have undone spawns that players saw, and their ids must not come again. */
    public void furnish(ChangeLog log, long newSeed) {
        Components components = world.components();
        log.write(Entity.WORLD.id(), components.speed, world.speed());
        log.write(
                Entity.WORLD.id(),
                components.steps,
                world.read(Entity.WORLD.id(), components.steps) instanceof StepState saved
                        ? saved.plus(0, IDS_SKIPPED_AT_OPENING)
                        : new StepState(0, newSeed, StepState.FIRST_ID));
    }

    public Feed add(Player player, SimulationLanes lanes, long maxQueuedBytes, boolean hasDictionaries) {
        Feed feed = new Feed(this, player, lanes, maxQueuedBytes, hasDictionaries ? DictionaryCodec.installed() : null);
        feed.start(Math.max(lastTick + 1, world.tick()), sequence);
        feeds.add(feed);
        return feed;
    }

    void remove(Feed feed) {
        feeds.remove(feed);
        if (feeds.isEmpty()) {
            traces.clear();
        }
    }

    boolean diagnoses() {
        return plan.options.diagnosed && !plan.options.streamed;
    }

    /** Called with each transaction that is no part of a step. */
    public void committed(ChangeLog log) {
        long count = feeds.isEmpty()
                ? 0
                : log.changes().stream()
                        .filter(change -> change.type().simulated())
                        .count();
        if (count == 0) {
            return;
        }
        BitWriter change = count > MOST_VALUES_IN_A_CHANGE ? null : encode(log);
        if (change == null) {
            feeds.forEach(feed -> feed.end(Feed.resync("most of the world has changed")));
        } else {
            broadcast(Note.CHANGES.deflated(change));
        }
    }

    /** Null if it takes too many bytes. */
    private @Nullable BitWriter encode(ChangeLog log) {
        BitWriter out = new BitWriter().uint(world.step()).uint(++sequence);
        Values values = new Values(out);
        for (ChangeLog.Change change : log.changes()) {
            Tracked column = plan.find(change.type());
            if (column != null) {
                values.write(column, change.id(), change.after());
            }
            if (out.byteLength() > MOST_BYTES_IN_A_CHANGE) {
                return null;
            }
        }
        return out;
    }

    public void tick(Stepper.Listener listener) {
        int steps = world.speed();
        List<Trace> runs = diagnoses() && !feeds.isEmpty() ? new ArrayList<>() : null;
        for (int i = 0; i < steps; i++) {
            stepper.step(listener, runs);
        }
        lastTick = world.tick();
        if (feeds.isEmpty()) {
            return;
        }
        BitWriter out = new BitWriter().uint(steps);
        if (!plan.options.streamed) {
            out.bits(Slices.hash(plan, world, lastTick), Integer.SIZE);
        }
        for (Trace run : runs == null ? List.<Trace>of() : runs) {
            out.bits(run.hash(), Integer.SIZE);
            traces.add(run);
        }
        broadcast(Note.TICK.section(out));
        feeds.stream().filter(feed -> feed.ended() == null).forEach(Feed::tick);
    }

    /** A stream with a gap is of no use, so one that has ended gets nothing more. */
    private void broadcast(byte[] section) {
        feeds.stream().filter(feed -> feed.ended() == null).forEach(feed -> feed.send(section));
    }
}
